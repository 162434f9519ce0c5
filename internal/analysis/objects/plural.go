package objects

import (
	"fmt"
	"regexp"
	"strings"
)

// Counted writes a number of objects in words, given their common name or else
// their apgcode: "1 glider", "2 loaves", "3 boats with tail" or "4 copies of xs8_rr".
func Counted(n int64, name string) string {
	switch {
	case n == 1:
		return "1 " + name
	case hasNoPlural.MatchString(name):
		return fmt.Sprintf("%d copies of %s", n, name)
	}
	return fmt.Sprint(n, " ", plural(name))
}

// hasNoPlural matches a name that is a code, such as "xs8_rr", "31P8H4V0" or "Gabriel's p138".
var hasNoPlural = regexp.MustCompile(`^\d[\d.PHV]+$|\bp\d+$|_`)

// qualified matches a name whose noun comes before a preposition, as in "boat with tail".
var qualified = regexp.MustCompile(`^(.+?)( (?:with|on|at) .+)$`)

// irregularEndings pairs the ending of a noun with that of its plural, where that is not just an s more.
var irregularEndings = [][2]string{
	{"loaf", "loaves"}, {"goose", "geese"}, {"mango", "mangoes"}, {"y", "ies"}, {"x", "xes"},
	{"bookends", "pairs of bookends"}, {"s", "s"},
	{" C", " C's"}, {" I", " I's"}, {" S", " S's"},
}

func plural(name string) string {
	if parts := qualified.FindStringSubmatch(name); parts != nil {
		return plural(parts[1]) + parts[2]
	}
	if strings.Contains(name, " and ") { // "2 block and docks" would seem to count two things
		name = strings.ReplaceAll(name, " ", "-")
	}
	for _, ending := range irregularEndings {
		if stem, found := strings.CutSuffix(name, ending[0]); found {
			return stem + ending[1]
		}
	}
	return name + "s"
}
