package sweep

import "testing"

func TestAStoredSweepMayNameABuiltInRuleByItsFile(t *testing.T) {
	const table = "@RULE Life\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:permute\n" +
		"var a={0,1}\nvar b=a\nvar c=a\nvar d=a\nvar e=a\nvar f=a\nvar g=a\nvar h=a\n0,1,1,1,0,0,0,0,0,1\n"
	const dying = "1,1,1,0,0,0,0,0,0,1\n1,1,1,1,0,0,0,0,0,1\n1,a,b,c,d,e,f,g,h,0\n"
	asked := Sweep{Boards: []Board{{"B3/S23:T8,8", 8, 8}}}
	for file, want := range map[string]bool{table + dying: true, table: false} {
		stored := Sweep{Boards: []Board{{"Life:T8,8", 8, 8}}, RuleFiles: map[string]string{"Life.rule": file}}
		if got := asked.HasBoardsOf(stored); got != want {
			t.Errorf("%s: got %v", file, got)
		}
	}
}
