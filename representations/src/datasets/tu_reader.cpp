#include <gudhi_ext/datasets.h>

#include "representations/src/datasets/line_reader.h"

namespace Gudhi::ext {
namespace {

constexpr std::size_t max_graphs = 10'000'000;
constexpr std::size_t max_total_vertices = 1'000'000'000;

class Tu_reader {
 public:
  Tu_reader(const std::filesystem::path& path, Job& job) : files_(path), job_(job) {
    constexpr std::string_view edges_suffix = "_A.txt";
    std::vector<std::string> found;
    std::ranges::copy_if(files_.names(), std::back_inserter(found),
                         [&](const std::string& name) { return name.ends_with(edges_suffix); });
    require(!found.empty(), path.string(), " holds no TU data set: no file is named NAME_A.txt");
    if (found.size() > 1)
      reject(path.string(), " holds several data sets, ", found[0], " and ", found[1], "; pass one");
    prefix_ = found[0].substr(0, found[0].size() - edges_suffix.size());
  }

  Tu_dataset read() {
    Tu_dataset data{std::filesystem::path(prefix_).filename().string(), {}, {}};
    read_indicator();
    if (has("graph_labels")) {
      read_rows("graph_labels", sizes_.size(), "graphs",
                [&](Line_reader& lines, std::size_t) { data.target.push_back(lines.read_label()); });
    }
    if (has("graph_attributes")) {
      const auto in_one_table = [](std::size_t) { return 0; };
      data.graph_attributes = read_tables("graph_attributes", sizes_.size(), "graphs", 1, in_one_table).front();
    }
    data.graphs = read_graphs();
    read_vertex_data(data.graphs);
    read_edge_data(data.graphs);
    return data;
  }

 private:
  struct Place {
    Index graph, vertex;
  };
  struct Edge_list {
    std::vector<std::array<Index, 2>> edges;
    std::ptrdiff_t balance = 0;  // lines that go up, less lines that go down
  };

  std::string name_of(std::string_view part) const { return concatenate(prefix_, '_', part, ".txt"); }
  bool has(std::string_view part) const { return std::ranges::binary_search(files_.names(), name_of(part)); }
  Line_reader open(std::string_view part) const {
    require(has(part), name_of(part), " is missing");
    return {name_of(part), files_.open(name_of(part)), job_};
  }

  template <class Read_row>
  void read_rows(std::string_view part, std::size_t count, const char* items, const Read_row& read_row) const {
    Line_reader lines = open(part);
    for (std::size_t row = 0; row < count; ++row) {
      if (!lines.next_line())
        lines.fail("the file ends after ", row, " of ", count, ' ', items, "; it may be truncated");
      read_row(lines, row);
      lines.end_line();
    }
    if (lines.next_line()) {
      lines.fail("more lines than the ", count, ' ', items, " of ",
                 name_of(part.starts_with("edge") ? "A" : "graph_indicator"),
                 "; that file may be truncated, or this one may have a header",
                 part.starts_with("graph") ? ", or the last graphs may be empty" : "");
    }
  }

  void read_indicator() {
    Line_reader lines = open("graph_indicator");
    for (; lines.next_line(); lines.end_line()) {
      const Index graph = lines.read_id(max_graphs, "graph");
      if (places_.size() == max_total_vertices) lines.fail("past the limit of ", max_total_vertices, " vertices");
      if (graph >= sizes_.size()) sizes_.resize(graph + 1);
      places_.push_back({graph, sizes_[graph]++});
    }
    if (places_.empty()) lines.fail("the file is empty");
    const auto gap = std::ranges::find(sizes_, 0U);
    if (gap == sizes_.end() || are_gaps_empty_graphs()) return;
    // An id that is too large leaves a gap before it: find its line.
    Line_reader again = open("graph_indicator");
    while (again.next_line() && again.read_id(max_graphs, "graph") + 1 < sizes_.size()) again.end_line();
    again.fail("the graph id ", sizes_.size(), " is out of range: no vertex belongs to graph ",
               gap - sizes_.begin() + 1);
  }

  // A file with a line for each graph settles it. Otherwise, most of the graphs must have vertices.
  bool are_gaps_empty_graphs() const {
    for (const char* part : {"graph_labels", "graph_attributes"}) {
      if (!has(part)) continue;
      std::size_t count = 0;
      for (Line_reader lines = open(part); lines.next_line(); lines.skip_line()) ++count;
      return count >= sizes_.size();
    }
    return 2 * std::ranges::count(sizes_, 0U) < std::ssize(sizes_);
  }

  std::vector<Graph> read_graphs() {
    const bool has_edge_data = has("edge_labels") || has("edge_attributes");
    std::vector<Edge_list>& lists = edge_lists_;
    lists.resize(sizes_.size());
    Line_reader lines = open("A");
    for (; lines.next_line(); lines.end_line()) {
      const Index from = lines.read_id(places_.size(), "vertex"), to = lines.read_id(places_.size(), "vertex");
      const Place u = places_[from], v = places_[to];
      if (u.graph != v.graph) {
        lines.fail("the edge (", from + 1, ", ", to + 1, ") joins graph ", u.graph + 1, " to graph ", v.graph + 1);
      }
      lists[u.graph].edges.push_back({u.vertex, v.vertex});
      if (has_edge_data) graph_of_edge_line_.push_back(u.graph);
      lists[u.graph].balance += (from < to) - (from > to);
    }
    if (looks_truncated(lists)) lines.fail("the edges stop short of the last vertices; the file is truncated");
    std::vector<Graph> graphs(lists.size());
    job_.for_each(lists.size(), [&](std::size_t i) {
      graphs[i] = Graph(sizes_[i], lists[i].edges);
      if (!has_edge_data) lists[i] = {};
    });
    return graphs;
  }

  // A file cut between two lines is well-formed, but it leaves the last vertices bare and breaks the file's own habits.
  bool looks_truncated(const std::vector<Edge_list>& lists) const {
    const auto has_edges = [](const Edge_list& list) { return !list.edges.empty(); };
    const std::size_t filled = lists.rend() - std::find_if(lists.rbegin(), lists.rend(), has_edges);
    if (filled == 0) return std::ranges::max(sizes_) > 1;
    const std::span earlier(lists.data(), filled - 1);
    const auto bare_graphs = std::count_if(sizes_.begin() + static_cast<std::ptrdiff_t>(filled), sizes_.end(),
                                           [](Index size) { return size > 1; });
    if (bare_graphs >= 3 && std::ranges::all_of(earlier, has_edges)) return true;

    const Edge_list& last = lists[filled - 1];
    const auto touches_last_vertex = [&](auto edge) { return std::max(edge[0], edge[1]) + 1 == sizes_.back(); };
    if (filled == lists.size() && std::ranges::any_of(last.edges, touches_last_vertex)) return false;
    return last.balance != 0 && std::ranges::any_of(earlier, has_edges) &&
           std::ranges::all_of(earlier, [](const Edge_list& list) { return list.balance == 0; });
  }

  // A list of labels for each graph.
  template <class Graph_of_row>
  std::vector<std::vector<std::string>> read_labels(std::string_view part, std::size_t count, const char* items,
                                                    const Graph_of_row& graph_of_row) const {
    std::vector<std::vector<std::string>> labels(sizes_.size());
    read_rows(part, count, items,
              [&](Line_reader& lines, std::size_t row) { labels[graph_of_row(row)].push_back(lines.read_label()); });
    return labels;
  }

  template <class Table_of_row>
  std::vector<Points> read_tables(std::string_view part, std::size_t count, const char* items, std::size_t table_count,
                                  const Table_of_row& table_of_row) const {
    std::vector<Points> tables(table_count);
    read_rows(part, count, items, [&](Line_reader& lines, std::size_t row) {
      const std::span numbers = lines.read_row_of_numbers();
      if (row == 0) std::ranges::fill(tables, Points(0, numbers.size()));
      tables[table_of_row(row)].append(numbers);
    });
    return tables;
  }

  void read_vertex_data(std::vector<Graph>& graphs) const {
    const auto graph_of_row = [&](std::size_t row) { return places_[row].graph; };
    if (has("node_labels")) {
      auto labels = read_labels("node_labels", places_.size(), "vertices", graph_of_row);
      for (std::size_t i = 0; i < graphs.size(); ++i) graphs[i].set_labels(std::move(labels[i]));
    }
    if (has("node_attributes")) {
      auto tables = read_tables("node_attributes", places_.size(), "vertices", graphs.size(), graph_of_row);
      for (std::size_t i = 0; i < graphs.size(); ++i) graphs[i].set_attributes(std::move(tables[i]));
    }
  }

  void read_edge_data(std::vector<Graph>& graphs) const {
    const std::size_t count = graph_of_edge_line_.size();
    const auto graph_of_row = [&](std::size_t row) { return graph_of_edge_line_[row]; };
    if (has("edge_labels")) {
      const auto labels = read_labels("edge_labels", count, "edges", graph_of_row);
      job_.for_each(graphs.size(), [&](std::size_t i) { graphs[i].set_edge_labels(edge_lists_[i].edges, labels[i]); });
    }
    if (has("edge_attributes")) {
      const auto tables = read_tables("edge_attributes", count, "edges", graphs.size(), graph_of_row);
      job_.for_each(graphs.size(),
                    [&](std::size_t i) { graphs[i].set_edge_attributes(edge_lists_[i].edges, tables[i]); });
    }
  }

  File_tree files_;
  Job& job_;
  std::string prefix_;
  std::vector<Place> places_;
  std::vector<Index> sizes_;
  // These are kept only for files of edge data, which follow the lines of the edges.
  std::vector<Edge_list> edge_lists_;
  std::vector<Index> graph_of_edge_line_;
};

}  // namespace

Tu_dataset read_tu(const std::filesystem::path& path, const Execution& execution) {
  Job job(execution);
  return Tu_reader(path, job).read();
}

}  // namespace Gudhi::ext
