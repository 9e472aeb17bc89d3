/* A bot to start from: cc bot.c -o bot && notakto verify --exec ./bot */
#include <stdio.h>
#include <string.h>

/* `cells` is every board's X and . in a row. Returns a flat index. */
static int choose(const char* cells) { return (int)strcspn(cells, "."); }

int main(void) {
  for (char line[8192]; fgets(line, sizeof line, stdin); fflush(stdout)) {
    char cells[512] = "";
    for (size_t i = 0, n = 0; i < strcspn(line, " \n"); ++i) {
      if (line[i] == 'X' || line[i] == '.') cells[n++] = line[i];
    }
    printf("%d\n", choose(cells));
  }
}
