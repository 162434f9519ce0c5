// The 10x10 exercise: digits with row and column numbers, and a new Scanner for each question.
import java.util.Random;
import java.util.Scanner;

public class Seeded {
    static final int N = 10;

    static int[][] step(int[][] grid) {
        int[][] next = new int[N][N];
        for (int r = 0; r < N; r++)
            for (int c = 0; c < N; c++) {
                int n = -grid[r][c];
                for (int i = Math.max(r - 1, 0); i <= Math.min(r + 1, N - 1); i++)
                    for (int j = Math.max(c - 1, 0); j <= Math.min(c + 1, N - 1); j++) n += grid[i][j];
                next[r][c] = n == 3 || (n == 2 && grid[r][c] == 1) ? 1 : 0;
            }
        return next;
    }

    public static void main(String[] args) {
        System.out.print("Please enter the random seed: ");
        Random random = new Random(new Scanner(System.in).nextInt());
        int[][] grid = new int[N][N];
        for (int[] row : grid)
            for (int c = 0; c < N; c++) row[c] = random.nextInt(2);
        while (true) {
            System.out.println("\n   0 1 2 3 4 5 6 7 8 9");
            for (int r = 0; r < N; r++) {
                System.out.print(r + ":");
                for (int cell : grid[r]) System.out.print(" " + cell);
                System.out.println();
            }
            System.out.print("Go on? (y/n) ");
            if (!new Scanner(System.in).nextLine().equals("y")) break;
            grid = step(grid);
        }
    }
}
