package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lifelab.example/life/internal/experiment"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
)

// The command on a card of the page's notebook must run as it stands.
func TestTheNotebooksCommandsRun(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a shell")
	}
	board, err := pattern.Parse("x = 3, y = 3, rule = B3/S23:T12,10\nbo$2bo$3o!")
	if err != nil {
		t.Fatal(err)
	}
	fields := map[string]string{
		"size": "4", "runs": "2", "soups": "1,000", "seconds": "600", "seed": "7", "period": "2", "velocity": "(1,1)c/4", "first": "queen bee", "second": "queen-bee",
	}
	printed := map[string]string{
		"identify": "period", "census": "1,000 soups under B3/S23, symmetry C1, seed 7", "sweep": "Seed 7", "densest": "8 cells",
		"gun": "period 30", "oscillator": "Found 1 oscillator", "spaceship": "glider", "ship-search": "glider", "parent": "around the pattern", "rules": "B3/S23 to B3678/S0235678",
	}
	for _, kind := range experiment.Kinds {
		if kind.FromForm == nil {
			continue
		}
		_, recipe, err := experiment.Prepare(kind.Name, &job.Form{Fields: fields, Board: board})
		if err != nil {
			t.Fatal(kind.Name, err)
		}
		command := exec.Command("sh", "-c", recipe.Command)
		command.Dir = t.TempDir()
		if err := os.WriteFile(filepath.Join(command.Dir, "board.rle"), []byte(recipe.File), 0o600); err != nil {
			t.Fatal(err)
		}
		if output, err := command.CombinedOutput(); err != nil || printed[kind.Name] == "" || !strings.Contains(string(output), printed[kind.Name]) {
			t.Errorf("%s printed (%v):\n%s", recipe.Command, err, output)
		}
	}
}

func TestTheNotebooksCommandsRunBesideTheirRuleFile(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a shell")
	}
	board, err := pattern.Parse("x = 1, y = 1, rule = Lone_Death\no!\n@RULE Lone_Death\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n1,0,0,0,0,0,0,0,0,0\n")
	if err != nil {
		t.Fatal(err)
	}
	fields := map[string]string{"size": "4", "runs": "2", "soups": "10", "seconds": "600", "seed": "7"}
	for _, kind := range []string{"sweep", "census", "densest", "identify"} {
		_, recipe, err := experiment.Prepare(kind, &job.Form{Fields: fields, Board: board})
		if err != nil {
			t.Fatal(kind, err)
		}
		command := exec.Command("sh", "-c", recipe.Command)
		command.Dir = t.TempDir()
		name, content := "Lone_Death.rule", recipe.RuleFile
		if recipe.UsesBoard {
			name, content = "board.rle", recipe.File
		}
		if err := os.WriteFile(filepath.Join(command.Dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if output, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s printed (%v):\n%s", recipe.Command, err, output)
		}
	}
}
