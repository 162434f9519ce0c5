package cli

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestTheUsersOwnRulesNeedNoFlag(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "AppData", "XDG_CONFIG_HOME", rulesVariable} {
		t.Setenv(name, home)
	}
	config, _ := os.UserConfigDir()
	if err := os.Unsetenv(rulesVariable); err != nil {
		t.Fatal(err)
	}
	for name, folder := range map[string]string{"Ours": filepath.Join(config, "life", "rules"), "Gollys": filepath.Join(home, ".golly", "Rules")} {
		if err := os.CopyFS(folder, fstest.MapFS{name + ".table": {Data: []byte("n_states:7\nneighborhood:Moore\nsymmetries:none\n")}}); err != nil {
			t.Fatal(err)
		}
		if r, err := installedRules().Parse(name); err != nil || r.States() != 7 {
			t.Errorf("in %s: got %v, %v", folder, r, err)
		}
	}
}
