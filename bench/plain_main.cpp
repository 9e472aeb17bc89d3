// The plain solver on 5x5 as a process of its own, to set against `notakto solve`.
#include <cinttypes>
#include <cstdio>

#include "bench/plain_solver.hpp"

int main() {
  const plain::Counts counts = plain::solve_board(5);
  std::printf("%" PRIu64 " live, %" PRIu64 " lost\n", counts.live, counts.lost);
}
