import java.util.Scanner;

/** A row and a column from 1 on one line. With an argument it errs after the replies 3 and 0. */
public class Rows {
  static final int[] LINES = {7, 56, 448, 73, 146, 292, 273, 84};

  static boolean isDead(int board) {
    for (int line : LINES) if ((board & line) == line) return true;
    return false;
  }

  static int winningCell(int board) {
    for (int cell = 0; cell < 9; cell++) {
      int after = board | 1 << cell;
      if (after != board && !isDead(after) && winningCell(after) < 0) return cell;
    }
    return -1;
  }

  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    int board = 0;
    String replies = "";
    while (!isDead(board)) {
      int cell = arguments.length > 0 && replies.equals("30") ? 6 : winningCell(board);
      board |= 1 << cell;
      System.out.printf("Computer placed an X at row %d, column %d%n", cell / 3 + 1, cell % 3 + 1);
      for (int i = 0; i < 9; i++) System.out.print(((board >> i & 1) == 1 ? "[X]" : "[ ]") + (i % 3 == 2 ? "\n" : ""));
      if (isDead(board)) break;
      System.out.print("Enter a row and a column: ");
      int theirs = 3 * (input.nextInt() - 1) + input.nextInt() - 1;
      board |= 1 << theirs;
      replies += theirs;
    }
    System.out.println("Game over");
  }
}
