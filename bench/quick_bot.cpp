// A bot that thinks as little as a bot can, and so shows the cost of the pipe most harshly. Like
// the C template, it flushes each reply.
#include <array>
#include <cstdio>

int main() {
  for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), stdin) != nullptr;
       std::fflush(stdout)) {
    int cell = 0;
    for (const char* sign = line.data(); *sign != '.' && *sign != '\0'; ++sign)
      cell += *sign == 'X' ? 1 : 0;
    std::printf("%d\n", cell);
  }
}
