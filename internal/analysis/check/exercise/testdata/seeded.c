/* The 10x10 exercise: stars on spaces, with no titles, so that each prompt runs into a board. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define N 10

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
    unsigned seed;
    printf("Welcome to Conway's Game of Life\nPlease enter the random seed: ");
    scanf("%u", &seed);
    for (int i = 0; i < N * N; i++) {
        seed = seed * 1103515245 + 12345;
        now[i / N][i % N] = seed >> 16 & 1;
    }
    for (int g = 0; g < 6; g++) {
        for (int r = 0; r < N; r++) {
            for (int c = 0; c < N; c++) printf(now[r][c] ? "* " : "  ");
            printf("\n");
        }
        printf("Press enter to continue: ");
        while (getchar() != '\n') {}
        step();
    }
}
