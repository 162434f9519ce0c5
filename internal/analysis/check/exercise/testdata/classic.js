// The 30x30 exercise: emoji squares, and a readline that loses whatever is typed before it asks.
const rl = require("readline/promises").createInterface({ input: process.stdin, output: process.stdout });
const N = 30;

const step = (grid) =>
  grid.map((row, r) =>
    row.map((alive, c) => {
      let n = 0;
      for (const i of [-1, 0, 1]) for (const j of [-1, 0, 1]) if ((i || j) && grid[r + i]?.[c + j]) n++;
      return n === 3 || (n === 2 && alive);
    }),
  );

(async () => {
  let grid = Array.from({ length: N }, () => Array(N).fill(false));
  for (let left = +(await rl.question("Please Enter the number of initial cells: ")); left > 0; left--) {
    const [r, c] = (await rl.question("The position of cell is ")).split(" ");
    grid[r][c] = true;
  }
  const generations = +(await rl.question("How many generations do you want to display?  "));
  for (let g = 1; g <= generations; g++) {
    console.clear();
    for (const row of grid) console.log(row.map((alive) => (alive ? "🟩" : "⬛")).join(""));
    await rl.question("Press any key to continue!!");
    grid = step(grid);
  }
  rl.close();
})();
