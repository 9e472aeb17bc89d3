/* A menu, cells from 1, a coloured board that is drawn afresh, and no fflush. With an argument it
 * errs after the replies 4 and then 1, as it counts them. */
#include <stdio.h>

static const int LINES[] = {7, 56, 448, 73, 146, 292, 273, 84};

static int is_dead(int board) {
  for (int i = 0; i < 8; i++) {
    if ((board & LINES[i]) == LINES[i]) return 1;
  }
  return 0;
}

static int winning_cell(int board) {
  for (int cell = 0; cell < 9; cell++) {
    const int after = board | 1 << cell;
    if (after != board && !is_dead(after) && winning_cell(after) < 0) return cell;
  }
  return -1;
}

static void draw(int board) {
  printf("\033[2J\033[H");
  for (int cell = 0; cell < 9; cell++) {
    if (board >> cell & 1) {
      printf(" \033[31mX\033[0m ");
    } else {
      printf(" %d ", cell + 1);
    }
    printf(cell % 3 < 2 ? "|" : cell < 8 ? "\n---+---+---\n" : "\n");
  }
}

int main(int count, char** arguments) {
  int board = 0;
  int typed = 0;
  int replies = 0;
  (void)arguments;
  printf("1) Play\n2) Quit\nChoice: ");
  if (scanf("%d", &typed) != 1 || typed != 1) return 0;
  while (!is_dead(board)) {
    int cell = winning_cell(board);
    if (count > 1 && replies == 41) cell = 6;
    board |= 1 << cell;
    draw(board);
    if (is_dead(board)) break;
    printf("Your move (1-9): ");
    while (scanf("%d", &typed) == 1 && (typed < 1 || typed > 9 || board >> (typed - 1) & 1))
      printf("Invalid move, try again: ");
    board |= 1 << (typed - 1);
    replies = replies * 10 + typed;
  }
  puts("Game over.");
  return 0;
}
