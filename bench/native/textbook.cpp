// What a competent programmer would write in C++ in an afternoon. It is a yardstick, not the best that C++ can do.
//
// The argument names the work. Standard input is all doubles: the number of arrays, each array after its length, then
// requests of two case numbers. The first case is run to wake the processor, the second is timed. Each reply is a
// line of text: the milliseconds, then the answer.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <queue>
#include <string>
#include <vector>

using Numbers = std::vector<double>;
using Arrays = std::vector<Numbers>;

struct Entry {
  double priority;
  uint32_t id;
  bool operator>(const Entry& other) const { return priority > other.priority; }
};

struct MinQueue : std::priority_queue<Entry, std::vector<Entry>, std::greater<Entry>> {
  void clear() { c.clear(); }
};

// Arrays: the priorities of each case.
struct FillAndDrain {
  const Arrays& rounds;
  MinQueue queue{};
  std::vector<uint32_t> order{};

  void run(size_t index) {
    const Numbers& priorities = rounds[index];
    order.clear();
    for (uint32_t id = 0; id < priorities.size(); id++) queue.push({priorities[id], id});
    for (; !queue.empty(); queue.pop()) order.push_back(queue.top().id);
  }

  void printAnswer() const {
    uint32_t hash = 0;
    for (uint32_t id : order) hash = hash * 31 + id;
    std::printf("%u", hash);
  }
};

// Arrays: width and height; the walls; start and goal of each case. 8-way, with no corner cutting.
class AStar {
  struct Cell {
    double cost;
    uint32_t parent, openedIn, closedIn;
  };
  const Numbers& ends;
  const int stride;
  std::vector<uint8_t> walls;
  std::vector<Cell> cells;
  std::vector<uint32_t> path;
  MinQueue open;
  uint32_t search = 0;

  int cellAt(int x, int y) const { return (y + 1) * stride + x + 1; }

  static double octile(int dx, int dy) {
    const int across = std::abs(dx), down = std::abs(dy);
    return std::max(across, down) + (M_SQRT2 - 1) * std::min(across, down);
  }

 public:
  explicit AStar(const Arrays& input) : ends(input[2]), stride(int(input[0][0]) + 2) {
    const int width = input[0][0], height = input[0][1];
    walls.assign(stride * (height + 2), 1);
    cells.resize(walls.size());
    for (int y = 0; y < height; y++)
      for (int x = 0; x < width; x++) walls[cellAt(x, y)] = input[1][y * width + x];
  }

  void run(size_t index) {
    const uint32_t start = cellAt(ends[4 * index], ends[4 * index + 1]);
    const uint32_t goal = cellAt(ends[4 * index + 2], ends[4 * index + 3]);
    search++;
    path.clear();
    open.clear();
    cells[start] = {0, start, search, 0};
    open.push({0, start});
    while (!open.empty() && open.top().id != goal) {
      const uint32_t at = open.top().id;
      open.pop();
      if (cells[at].closedIn != search) expand(at, goal);
    }
    if (open.empty()) return;
    for (uint32_t at = goal; at != start; at = cells[at].parent) path.push_back(at);
    path.push_back(start);
    std::reverse(path.begin(), path.end());
  }

  void expand(int at, int goal) {
    cells[at].closedIn = search;
    const int offsetX = at % stride - goal % stride, offsetY = at / stride - goal / stride;
    for (int dy = -1; dy <= 1; dy++) {
      for (int dx = -1; dx <= 1; dx++) {
        const uint32_t to = at + dy * stride + dx;
        if (walls[to] || walls[at + dx] || walls[at + dy * stride] || cells[to].closedIn == search) continue;
        const double cost = cells[at].cost + (dx && dy ? M_SQRT2 : 1);
        if (cells[to].openedIn == search && cells[to].cost <= cost) continue;
        cells[to] = {cost, uint32_t(at), search, 0};
        open.push({cost + octile(offsetX + dx, offsetY + dy), to});
      }
    }
  }

  void printAnswer() const {
    if (path.empty()) std::printf("Infinity");
    else std::printf("%.17g", cells[path.back()].cost);
  }
};

// Arrays: minX, minY, maxX, maxY of the boxes of each case. The twin of contenders/uniform-grid.ts.
struct UniformGrid {
  struct Box {
    double minX, minY, maxX, maxY;
    uint32_t id;
  };
  const Arrays& frames;
  std::vector<uint32_t> cellOf{}, starts{}, pairs{};
  std::vector<Box> sorted{};

  void run(size_t index) {
    const double* boxes = frames[index].data();
    const uint32_t count = frames[index].size() / 4;
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY, longest = 0;
    for (const double* box = boxes; box < boxes + 4 * count; box += 4) {
      left = std::min(left, box[0]), right = std::max(right, box[0]);
      top = std::min(top, box[1]), bottom = std::max(bottom, box[1]);
      longest = std::max({longest, box[2] - box[0], box[3] - box[1]});
    }
    const double scale = 1 / std::max(longest * 1.000001, std::sqrt((right - left) * (bottom - top) / count));
    const uint32_t columns = uint32_t((right - left) * scale) + 3, rows = uint32_t((bottom - top) * scale) + 2;

    cellOf.resize(count);
    sorted.resize(count);
    starts.assign(columns * rows + 1, 0);
    for (uint32_t id = 0; id < count; id++) {
      const double* box = boxes + 4 * id;
      cellOf[id] = uint32_t((box[1] - top) * scale) * columns + uint32_t((box[0] - left) * scale) + 1;
      starts[cellOf[id]]++;
    }
    for (size_t cell = 1; cell < starts.size(); cell++) starts[cell] += starts[cell - 1];
    for (uint32_t id = 0; id < count; id++) {
      const double* box = boxes + 4 * id;
      sorted[--starts[cellOf[id]]] = {box[0], box[1], box[2], box[3], id};
    }

    pairs.clear();
    for (uint32_t slot = 0; slot < count; slot++) {
      const Box& box = sorted[slot];
      const uint32_t cell = uint32_t((box.minY - top) * scale) * columns + uint32_t((box.minX - left) * scale) + 1;
      testRun(box, slot + 1, starts[cell + 2]);
      testRun(box, starts[cell + columns - 1], starts[cell + columns + 2]);
    }
  }

  void testRun(const Box& a, uint32_t from, uint32_t to) {
    for (uint32_t slot = from; slot < to; slot++) {
      const Box& b = sorted[slot];
      if ((a.minX <= b.maxX) & (b.minX <= a.maxX) & (a.minY <= b.maxY) & (b.minY <= a.maxY)) {
        pairs.push_back(a.id);
        pairs.push_back(b.id);
      }
    }
  }

  // The same digest as `addPair` in scenes/pair-oracle.ts.
  void printAnswer() const {
    uint32_t hash = 0;
    for (size_t at = 0; at < pairs.size(); at += 2) {
      const uint32_t mixed = std::min(pairs[at], pairs[at + 1]) * 0x9e3779b1u + std::max(pairs[at], pairs[at + 1]);
      hash += (mixed ^ (mixed >> 15)) * 0x85ebca6bu;
    }
    std::printf("%zu %u", pairs.size() / 2, hash);
  }
};

// Empty once the input has ended.
Numbers readNumbers(size_t count) {
  Numbers numbers(count);
  numbers.resize(std::fread(numbers.data(), sizeof(double), count, stdin));
  return numbers;
}

template <class Work>
void serve(Work work) {
  for (Numbers request; (request = readNumbers(2)).size() == 2;) {
    work.run(request[0]);
    const auto began = std::chrono::steady_clock::now();
    work.run(request[1]);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
    std::printf("%.9f ", took.count());
    work.printAnswer();
    std::printf("\n");
    std::fflush(stdout);
  }
}

int main(int argc, char** argv) {
  const std::string work = argc > 1 ? argv[1] : "";
  Arrays input(size_t(readNumbers(1).at(0)));
  for (Numbers& array : input) array = readNumbers(readNumbers(1).at(0));
  if (work == "heap") serve(FillAndDrain{input});
  else if (work == "path") serve(AStar(input));
  else if (work == "pairs") serve(UniformGrid{input});
  else return 1;
}
