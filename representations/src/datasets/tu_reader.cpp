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
    data.graphs = read_graphs();
    if (has("node_labels")) read_labels(data.graphs);
    if (has("node_attributes")) read_attributes(data.graphs);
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
      lines.fail("more lines than the ", count, ' ', items, " of ", name_of("graph_indicator"),
                 "; that file may be truncated, or this one may have a header");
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
    if (gap == sizes_.end()) return;
    // An id that is too large leaves a gap before it: find its line.
    Line_reader again = open("graph_indicator");
    while (again.next_line() && again.read_id(max_graphs, "graph") + 1 < sizes_.size()) again.end_line();
    again.fail("the graph id ", sizes_.size(), " is out of range: no vertex belongs to graph ",
               gap - sizes_.begin() + 1);
  }

  std::vector<Graph> read_graphs() const {
    std::vector<Edge_list> lists(sizes_.size());
    Line_reader lines = open("A");
    for (; lines.next_line(); lines.end_line()) {
      const Index from = lines.read_id(places_.size(), "vertex"), to = lines.read_id(places_.size(), "vertex");
      const Place u = places_[from], v = places_[to];
      if (u.graph != v.graph) {
        lines.fail("the edge (", from + 1, ", ", to + 1, ") joins graph ", u.graph + 1, " to graph ", v.graph + 1);
      }
      lists[u.graph].edges.push_back({u.vertex, v.vertex});
      lists[u.graph].balance += (from < to) - (from > to);
    }
    if (looks_truncated(lists)) lines.fail("the edges stop short of the last vertices; the file is truncated");
    std::vector<Graph> graphs(lists.size());
    job_.for_each(lists.size(),
                  [&](std::size_t i) { graphs[i] = Graph(sizes_[i], std::exchange(lists[i].edges, {})); });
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

  void read_labels(std::vector<Graph>& graphs) const {
    std::vector<std::vector<std::string>> labels(graphs.size());
    read_rows("node_labels", places_.size(), "vertices",
              [&](Line_reader& lines, std::size_t row) { labels[places_[row].graph].push_back(lines.read_label()); });
    for (std::size_t i = 0; i < graphs.size(); ++i) graphs[i].set_labels(std::move(labels[i]));
  }

  void read_attributes(std::vector<Graph>& graphs) const {
    std::vector<Points> attributes;
    std::vector<double> numbers;
    read_rows("node_attributes", places_.size(), "vertices", [&](Line_reader& lines, std::size_t row) {
      for (numbers.clear(); !lines.at_line_end();) numbers.push_back(lines.read_number());
      if (row == 0) attributes.assign(graphs.size(), Points(0, numbers.size()));
      Points& table = attributes[places_[row].graph];
      if (numbers.size() != table.cols()) lines.fail("expected ", table.cols(), " numbers, found ", numbers.size());
      table.append(numbers);
    });
    for (std::size_t i = 0; i < graphs.size(); ++i) graphs[i].set_attributes(std::move(attributes[i]));
  }

  File_tree files_;
  Job& job_;
  std::string prefix_;
  std::vector<Place> places_;
  std::vector<Index> sizes_;
};

}  // namespace

Tu_dataset read_tu(const std::filesystem::path& path, const Execution& execution) {
  Job job(execution);
  return Tu_reader(path, job).read();
}

}  // namespace Gudhi::ext
