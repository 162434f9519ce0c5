/* The 30x30 exercise: @ on spaces, a cleared screen for each generation. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define N 30

int now[N][N], next[N][N];

int get(int r, int c) {
    if (r < 0 || r >= N || c < 0 || c >= N) return 0;
    return now[r][c];
}

void step(void) {
    memcpy(next, now, sizeof now);
    for (int r = 0; r < N; r++)
        for (int c = 0; c < N; c++) {
            int n = -now[r][c];
            for (int i = -1; i <= 1; i++)
                for (int j = -1; j <= 1; j++) n += get(r + i, c + j);
            next[r][c] = n == 3 || (n == 2 && now[r][c]);
        }
    memcpy(now, next, sizeof now);
}

int main(void) {
    char again[10];
    do {
        int cells, r, c, generations;
        memset(now, 0, sizeof now);
        printf("Please Enter the number of initial cells: ");
        scanf("%d", &cells);
        while (cells--) {
            printf("The position of cell is ");
            scanf("%d %d", &r, &c);
            now[r][c] = 1;
        }
        printf("How many generations do you want to display?  ");
        scanf("%d", &generations);
        for (int g = 1; g <= generations; g++) {
            fflush(stdout);
            system("clear");
            printf("The %d-generation\n", g);
            for (r = 0; r < N; r++) {
                for (c = 0; c < N; c++) putchar(now[r][c] ? '@' : ' ');
                putchar('\n');
            }
            printf("Press any key to continue!!");
            getchar();
            step();
        }
        printf("Do you want to do it again?(Yes/No) ");
    } while (scanf("%9s", again) == 1 && strcmp(again, "Yes") == 0);
    return 0;
}
