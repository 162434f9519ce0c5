package cli

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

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
		library = append(library, withoutBuiltIns{os.DirFS(folder)})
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

// withoutBuiltIns is a folder that does not list the files of built-in rules,
// so that such a name means the same whatever is installed.
type withoutBuiltIns struct{ fs.FS }

func (f withoutBuiltIns) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		_, err := rule.Parse(strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name())))
		return err == nil
	}), err
}

// Stat looks at a file without opening it, which would wait for a writer if it were a pipe.
func (f withoutBuiltIns) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }
