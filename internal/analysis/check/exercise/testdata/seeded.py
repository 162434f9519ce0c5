# The 10x10 exercise: a sparse board in a frame, and the last board printed again at the end.
import random

SIZE = 10


def get(grid, r, c):
    return 0 <= r < SIZE and 0 <= c < SIZE and grid[r][c]


def step(grid):
    new = [row[:] for row in grid]
    for r in range(SIZE):
        for c in range(SIZE):
            n = sum(get(grid, r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
            new[r][c] = n == 3 or n == 2 and grid[r][c]
    return new


def show(title, grid):
    print(title)
    print("+" + "-" * (2 * SIZE + 1) + "+")
    for row in grid:
        print("|", *("O" if cell else " " for cell in row), "|")
    print("+" + "-" * (2 * SIZE + 1) + "+")


random.seed(int(input("Please enter the random seed: ")))
grid = [[random.random() < 0.3 for _ in range(SIZE)] for _ in range(SIZE)]
seen = []
while True:
    show(f"Generation {len(seen)}", grid)
    if str(grid) in seen or len(seen) == 5:
        break
    seen.append(str(grid))
    input("Press enter to continue: ")
    grid = step(grid)
show("Game over. The last board was:", grid)
