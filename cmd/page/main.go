// Page writes the lab as one HTML file, which needs no server. Run it as "go run ./cmd/page -o life.html".
package main

import (
	"os"

	"lifelab.example/life/internal/ui/cli"
)

func main() { os.Exit(cli.PageMain()) }
