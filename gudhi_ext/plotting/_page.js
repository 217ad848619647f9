// The user's text enters the page only as text nodes. Bokeh may read markup, so it gets none of it.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const percent = (share) => `${Math.round(100 * share)}%`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const chosen = { node: null, feature: null };

function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[children].flat());
  return made;
}

function tableOf(head, rows) {
  const row = (tag, cells) => element("tr", cells.map((cell) => element(tag, cell)));
  return element("table", [element("thead", row("th", head)), element("tbody", rows.map((cells) => row("td", cells)))]);
}

function segmentsOf(edges) {
  const at = (places, end) => edges.map((ends) => places[ends[end]]);
  return { x0: at(data.x, 0), y0: at(data.y, 0), x1: at(data.x, 1), y1: at(data.y, 1) };
}

const field = (name) => ({ field: name });
const sourceOf = (columns) => new Bokeh.ColumnDataSource({ data: columns });
const nodes = sourceOf({});
const markedEdges = sourceOf(segmentsOf([]));
const plot = Bokeh.Plotting.figure({
  tools: "pan,wheel_zoom,reset,save",
  active_scroll: "wheel_zoom",
  sizing_mode: "stretch_both",
  match_aspect: true,
  x_axis_type: null,
  y_axis_type: null,
  outline_line_color: null,
});

// Nodes grow as one zooms in, until they are easy to hit.
function diameters() {
  const edge = byId("graph").clientWidth / (plot.x_range.end - plot.x_range.start) || 0;
  return data.diameters.map((share) => share * Math.min(Math.max(0.7 * edge, 9), 34));
}

function stylesOf({ values, legend, range }) {
  if (legend) return values.map((place) => legend[place].slice(1));
  const step = (value) => Math.round((data.palette.length - 1) * ((value - range[0]) / (range[1] - range[0] || 1)));
  const colorOf = (value) => data.palette[Math.min(Math.max(step(value), 0), data.palette.length - 1)];
  return values.map((value) => [value === null ? data.missingColor : colorOf(value), "circle"]);
}

function draw() {
  const marked = new Set(chosen.feature?.nodes);
  const styles = stylesOf(data.colors[byId("color").value]);
  markedEdges.data = segmentsOf(data.edges.filter((ends) => ends.every((end) => marked.has(end))));
  nodes.data = {
    x: data.x,
    y: data.y,
    node: data.nodes,
    rows: data.sizes,
    diameter: diameters(),
    color: styles.map(([color]) => color),
    marker: styles.map(([, marker]) => marker),
    alpha: data.nodes.map((_, node) => (!chosen.feature || marked.has(node) ? 1 : 0.25)),
    ring: data.nodes.map((_, node) => (node === chosen.node ? 3 : 0)),
  };
}

function buildPlot() {
  const ends = Object.fromEntries(["x0", "y0", "x1", "y1"].map((name) => [name, field(name)]));
  plot.segment({ ...ends, source: sourceOf(segmentsOf(data.edges)), line_color: "#b5b5b5" });
  plot.segment({ ...ends, source: markedEdges, line_color: "black", line_width: 2 });
  const dots = plot.scatter({
    source: nodes,
    x: field("x"),
    y: field("y"),
    size: field("diameter"),
    marker: field("marker"),
    fill_color: field("color"),
    fill_alpha: field("alpha"),
    line_color: "black",
    line_width: field("ring"),
  });
  dots.nonselection_glyph = null;
  const execute = () => show({ node: nodes.selected.indices[0] ?? null, feature: null });
  plot.add_tools(new Bokeh.TapTool({ renderers: [dots], mode: "replace", visible: false, callback: { execute } }));
  plot.add_tools(new Bokeh.HoverTool({ renderers: [dots], visible: false, tooltips: [["node", "@node"], ["rows", "@rows"]] }));
  plot.toolbar.logo = null;
  let waiting;
  plot.x_range.change.connect(() => {
    clearTimeout(waiting);
    waiting = setTimeout(draw, 150);
  });
  return Bokeh.Plotting.show(plot, byId("graph"));
}

function legendOf({ legend, ticks, note }) {
  if (legend) {
    const swatch = (color, glyph) => element("span", `${glyph} `, { style: `color: ${color}` });
    return legend.map(([name, color, , glyph]) => element("span", [swatch(color, glyph), name]));
  }
  const bar = element("div", [], { style: `height: 12px; background: linear-gradient(to right, ${data.palette})` });
  const labels = element("div", ticks.map((tick) => element("span", tick)), { className: "ticks" });
  return [element("div", [bar, labels], { className: "colorbar" }), element("span", `mean${note}`, { className: "note" })];
}

function contrastsOf(contrasts) {
  const rows = contrasts.map(([name, condition, here, elsewhere]) => [`${name} ${condition}`, percent(here), percent(elsewhere)]);
  return rows.length ? [element("h2", "What sets it apart"), tableOf(["Rows where", "here", "elsewhere"], rows)] : [];
}

function sampleOf(node) {
  if (!data.sample) return [];
  const { columns, labels, cells, byNode } = data.sample;
  const rows = columns.map((name, column) => [name, ...byNode[node].map((row) => cells[row][column])]);
  return [element("h2", "Some of its rows"), tableOf(["Row", ...byNode[node].map((row) => labels[row])], rows)];
}

function colorAt(node) {
  const { name, values, legend, shares, texts, note } = data.colors[byId("color").value];
  if (legend) return `${name}: ${legend[values[node]][0]} in ${percent(shares[node])} of its rows`;
  return `Mean ${name}${note}: ${values[node] === null ? "missing" : (texts ?? values)[node]}`;
}

function detailsOf({ node, feature }) {
  if (feature) {
    const size = `${counted(feature.nodes.length, "node")}, ${counted(feature.size, "row")}`;
    return [element("h2", `${feature.name}: ${size}`), ...contrastsOf(feature.contrasts)];
  }
  if (node === null) {
    const text = "A node is a cluster of similar rows, and an edge joins two that share a row.";
    return [element("h2", "Click a node"), element("p", `${text} Drag to pan, and scroll to zoom.`)];
  }
  const heading = element("h2", `Node ${data.nodes[node]}: ${counted(data.sizes[node], "row")}`);
  return [heading, element("p", colorAt(node)), ...contrastsOf(data.contrasts[node]), ...sampleOf(node)];
}

function show(choice = chosen) {
  Object.assign(chosen, choice);
  byId("legend").replaceChildren(...legendOf(data.colors[byId("color").value]));
  byId("details").replaceChildren(...detailsOf(chosen));
  document.querySelectorAll("#features tbody tr").forEach((row, place) => {
    row.classList.toggle("chosen", data.features[place] === chosen.feature);
  });
  draw();
}

function listFeatures() {
  const cells = (own) => [own.name, own.size.toLocaleString("en"), percent(own.confidence), own.confirmed ? "yes" : "no"];
  const table = tableOf(["Feature", "rows", "confidence", "confirmed"], data.features.map(cells));
  data.features.forEach((feature, place) => {
    table.tBodies[0].rows[place].onclick = () => show({ node: null, feature: feature === chosen.feature ? null : feature });
  });
  const confirmed = data.features.filter((feature) => feature.confirmed).length;
  byId("tally").textContent = `${counted(data.features.length, "feature")} listed, ${confirmed} confirmed`;
  byId("features").append(table);
  byId("trust").hidden = false;
}

function contents() {
  const { all, offered } = data.columns;
  const columns = offered < all ? `${offered} of the table's ${counted(all, "column")}` : counted(all, "column");
  const rows = data.sample ? `, and ${counted(data.sample.labels.length, "sample row")} with ${counted(data.sample.columns.length, "column")}` : "";
  return `This file holds each node's summary of ${columns}${rows}.`;
}

async function start() {
  document.title = byId("title").textContent = data.title;
  byId("summary").textContent = `${counted(data.nodes.length, "node")}, from ${counted(data.rows, "row")}`;
  byId("contents").textContent = contents();
  byId("color").append(...data.colors.map((color, place) => new Option(color.name, place)));
  byId("color").value = data.firstColor;
  byId("color").onchange = () => show();
  if (data.features) listFeatures();
  show();
  await buildPlot();
  document.body.classList.add("ready");
}

start();
