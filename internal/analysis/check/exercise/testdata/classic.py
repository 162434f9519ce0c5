# The 30x30 exercise: no trailing spaces, and no empty rows under the last live cell.
SIZE = 30


def get(grid, r, c):
    return 0 <= r < SIZE and 0 <= c < SIZE and grid[r][c]


def step(grid):
    new = [row[:] for row in grid]
    for r in range(SIZE):
        for c in range(SIZE):
            n = sum(get(grid, r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
            new[r][c] = n == 3 or n == 2 and grid[r][c]
    return new


while True:
    grid = [[False] * SIZE for _ in range(SIZE)]
    for _ in range(int(input("Please Enter the number of initial cells: "))):
        r, c = map(int, input("The position of cell is ").split())
        grid[r][c] = True
    for g in range(int(input("How many generations do you want to display?  "))):
        print(f"The {g + 1}-generation")
        print("\n".join("".join("@" if cell else " " for cell in row).rstrip() for row in grid).rstrip())
        input("Press any key to continue!!")
        grid = step(grid)
    if input("Do you want to do it again?(Yes/No) ") == "No":
        break
