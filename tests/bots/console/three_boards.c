/* Three boards, a board and a cell on one line, and any free cell as its move. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const int LINES[] = {7, 56, 448, 73, 146, 292, 273, 84};
static int boards[3];

static int is_free(int board, int cell) {
  if (board < 0 || board > 2 || cell < 0 || cell > 8) return 0;
  for (int i = 0; i < 8; i++) {
    if ((boards[board] & LINES[i]) == LINES[i]) return 0;
  }
  return !(boards[board] >> cell & 1);
}

static int goes_on(void) {
  for (int move = 0; move < 27; move++) {
    if (is_free(move / 9, move % 9)) return 1;
  }
  return 0;
}

int main(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  srand((unsigned)now.tv_nsec);
  while (goes_on()) {
    int board = 0;
    int cell = -1;
    while (!is_free(board, cell)) {
      board = rand() % 3;
      cell = rand() % 9;
    }
    boards[board] |= 1 << cell;
    printf("The computer marks board %d, cell %d.\n", board + 1, cell);
    while (goes_on() && !is_free(board, cell)) {
      printf("Board (1-3) and cell (0-8): ");
      if (scanf("%d %d", &board, &cell) != 2) return 1;
      board--;
    }
    boards[board] |= 1 << cell;
  }
  return 0;
}
