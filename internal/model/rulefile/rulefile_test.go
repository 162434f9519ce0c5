package rulefile

import (
	"fmt"
	"strings"
	"testing"

	"lifelab.example/life/internal/model/law"
)

func parse(text string) (*File, error) { return Parse(strings.Split("@RULE Test\n"+text, "\n"), 1) }

func table(states int, neighbourhood, symmetries, body string) string {
	return fmt.Sprintf("@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n%s", states, neighbourhood, symmetries, body)
}

// copyNorth is a tree in which a cell takes the state of the one above it.
const copyNorth = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7"

// Blocks are written in reading order.
var rules = map[string]map[string]uint8{
	table(3, "Moore", "none", "0,1,2,0,0,0,0,0,0,2 # a comment"):                  {"012 000 000": 2, "210 000 000": 0, "000 010 000": 1},
	table(3, "Moore", "reflect_horizontal", "0120000002"):                         {"012 000 000": 2, "210 000 000": 2, "000 001 002": 0},
	table(3, "Moore", "rotate4", "0120000002"):                                    {"000 001 002": 2, "210 000 000": 0, "001 002 000": 0},
	table(3, "Moore", "rotate8", "0120000002"):                                    {"001 002 000": 2, "210 000 000": 0},
	table(3, "hexagonal", "rotate3", "01200001"):                                  {"010 002 000": 1, "000 000 021": 1, "000 001 002": 0},
	table(3, "oneDimensional", "reflect", "0122"):                                 {"000 102 000": 2, "111 201 111": 2},
	table(4, "vonNeumann", "none", "var a={1,2}\nvar b={a,3}\n0,a,a,b,0,a"):       {"020 002 030": 2, "010 001 020": 1, "010 002 030": 0},
	table(4, "vonNeumann", "rotate4", "var a={1,2}\n0,0,0,0,1,3\n0,a,0,0,0,2"):    {"010 000 000": 3, "000 002 000": 2},
	table(4, "Moore", "permute", "var a={1,2}\nvar b={2,3}\n0,a,b,0,0,0,0,0,0,3"): {"200 000 001": 3, "000 202 000": 3, "100 000 001": 0, "300 000 003": 0, "123 000 000": 0},
	// A line that fits in two ways: values go in the order declared, and the alphabetically first variable changes fastest.
	table(3, "Moore", "permute", "var a={2,1}\nvar b={1,2}\n0,a,b,0,0,0,0,0,0,a"): {"102 000 000": 2},
	table(3, "vonNeumann", "permute", "var a={1,2}\nvar b={1,2}\n0,a,a,b,b,a"):    {"010 102 020": 2},
	// Words after a value are a remark.
	table(3, "vonNeumann (four)", "rotate4 only", "010002 birth\n0,2,0,0,0,1 2 gives 1\n1,0,0,0,0,2;"): {"000 100 000": 2, "020 000 000": 1, "000 010 000": 2},
	"@TABLE\nn_states: 3 states\nneighborhood:Moore\nsymmetries:none\n1 0 0 0 0 0 0 0 0 2 ages":        {"000 010 000": 2},
	copyNorth: {"010 000 000": 1, "101 111 111": 0},
}

func TestTransitions(t *testing.T) {
	for text, cases := range rules {
		f, err := parse(text)
		if err != nil {
			t.Fatalf("%s\n%v", text, err)
		}
		for picture, want := range cases {
			var b law.Block
			for i, digit := range strings.ReplaceAll(picture, " ", "") {
				b[i] = uint8(digit - '0')
			}
			if got := f.Law.Function()(&b); got != want {
				t.Errorf("%s\n%s gives %d, want %d", text, picture, got, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	everyState := "var a={" + strings.Trim(strings.Join(strings.Fields(fmt.Sprint(upTo(256))), ","), "[]") + "}\nvar b={a}\nvar c={a}\nvar d={a}\n"
	for text, want := range map[string]string{
		"@TABLE\nn_states:3":                                             "line 2: @TABLE must open with",
		table(257, "Moore", "none", ""):                                  "line 3: the number of states must be 2 to 256",
		table(3, "Margolus", "none", ""):                                 "line 4: the neighborhood must be",
		table(3, "vonNeumann", "rotate8", ""):                            "line 5: this neighborhood's symmetries are",
		table(3, "vonNeumann", "none", "0,1,1"):                          "line 6: a transition needs 5 inputs",
		table(3, "vonNeumann", "none", "0,1,1,1,0,0,0,0,0,1"):            "this has 10 items",
		table(3, "vonNeumann", "none", "0,1,1,1,3,1"):                    "a state must be 0 to 2",
		table(3, "vonNeumann", "none", "0,1,1,1,q,1"):                    `"q" is neither`,
		table(3, "vonNeumann", "none", "var a={1,2}\n0,1,1,1,1,a"):       "must be among the inputs",
		table(3, "vonNeumann", "none", "000001"):                         "empty space comes alive",
		table(256, "Moore", "permute", everyState+"1,a,a,b,b,c,c,d,d,1"): "line 10: with its bound variables multiplied out",
		strings.Replace(copyNorth, "num_nodes=9", "num_nodes=8", 1):      "9 nodes follow",
		strings.Replace(copyNorth, "2 1 1", "2 1 7", 1):                  "line 9: the number of an earlier node must be 0 to 2",
		strings.Replace(copyNorth, "3 2 2", "3 2 0", 1):                  "node 0 has depth 1",
		strings.Replace(copyNorth, "5 6 7", "4 4 5", 1):                  "must have depth 5",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s\ngot %v, want %q", text, err, want)
		}
	}
}

func upTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

func FuzzParse(f *testing.F) {
	for text := range rules {
		f.Add(text+"\n@COLORS\n1 2 3 4\n0 0 0 9 9 9", []byte("123456789"))
	}
	f.Fuzz(func(t *testing.T, text string, cells []byte) {
		file, err := parse(text)
		if err != nil || file.Law == nil {
			return
		}
		file.Paint(file.Law)
		var b law.Block
		for i := range b[:min(len(b), len(cells))] {
			b[i] = uint8(int(cells[i]) % file.Law.States)
		}
		if state := file.Law.Function()(&b); int(state) >= file.Law.States {
			t.Fatalf("%v gives state %d of %d", b, state, file.Law.States)
		}
	})
}
