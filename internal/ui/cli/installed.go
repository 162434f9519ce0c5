package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/rule"
)

// rulesVariable lists folders, as PATH does, that replace the usual ones. If it is set and empty, there are none.
const rulesVariable = "LIFE_RULES"

// installedRules returns the folders of rules that need no flag.
func installedRules() (library rule.Library) {
	folders := usualRuleFolders()
	if list, isSet := os.LookupEnv(rulesVariable); isSet {
		folders = filepath.SplitList(list)
	}
	for _, folder := range folders {
		library = append(library, &rulefile.Filtered{FS: os.DirFS(folder), Hides: isBuiltIn})
	}
	return library
}

// usualRuleFolders returns the user's own folders, for this program and for Golly, and then Golly's. They need not exist.
func usualRuleFolders() (folders []string) {
	if config, err := os.UserConfigDir(); err == nil {
		folders = append(folders, filepath.Join(config, "life", "rules"), filepath.Join(config, "Golly", "Rules"))
	}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".golly", "Rules"))
	}
	for _, name := range []string{"golly", "bgolly"} { // Golly's own download has its rules beside the programs
		if program, err := exec.LookPath(name); err == nil {
			folders = append(folders, filepath.Join(filepath.Dir(canonicalPath(program)), "Rules"))
		}
	}
	return append(folders, "/usr/local/share/golly/Rules", "/usr/share/golly/Rules")
}

// isBuiltIn reports whether a file is named for a built-in rule. An installed
// one is left out, so that such a name means the same whatever is installed.
func isBuiltIn(fileName string) bool {
	_, err := rule.Parse(strings.TrimSuffix(fileName, filepath.Ext(fileName)))
	return err == nil
}
