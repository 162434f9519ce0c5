// Command life is a laboratory for Conway's Game of Life and other cellular automata.
package main

import (
	"os"

	"lifelab.example/life/internal/ui/cli"
)

func main() { os.Exit(cli.Main()) }
