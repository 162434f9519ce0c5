package census

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// SoupName returns the name by which [OpenSoup] makes one of the census's soups.
func (c Census) SoupName(number int64) string {
	shape, ruleSuffix := c.Symmetry, ""
	if c.hasOwnBox() {
		shape += fmt.Sprintf("-%dx%d-%s", c.Width, c.Height, strconv.FormatFloat(c.Density, 'f', -1, 64))
	}
	if c.Rule != "B3/S23" {
		ruleSuffix = ":" + c.Rule
	}
	switch seed := fmt.Sprint(c.Root, number); {
	case c.Catagolue:
		return "catagolue:" + shape + ":" + seed + ruleSuffix
	case shape == "C1" && ruleSuffix == "":
		return "soup:" + seed
	default:
		return "soup:" + seed + ":" + shape + ruleSuffix
	}
}

var (
	// soupName captures a seed after "soup:" or a bare one of Catagolue's, then the symmetry, the box and the rule.
	soupName = regexp.MustCompile(`^(?:soup:([^:]+)|(k_\w*\d))(?::([^:]+?)(?:-(\d+)x(\d+)(?:-([^:]+))?)?(?::(.+))?)?$`)
	// catagolueName captures the symmetry, the seed and the rule.
	catagolueName = regexp.MustCompile(`^catagolue:([^:]*)(?::([^:]*)(?::(.+))?)?$`)
)

// IsSoupName reports whether a text has the shape soup:SEED[:SYMMETRY[-WxH-DENSITY][:RULE]] or catagolue:SYMMETRY:SEED[:RULE].
func IsSoupName(name string) bool {
	return soupName.MatchString(name) || catagolueName.MatchString(name)
}

// OpenSoup returns the soup with a name.
func OpenSoup(name string) (*pattern.Pattern, error) {
	c, err := parseSoupName(name)
	if err != nil {
		return nil, err
	}
	_, makeSoup, err := c.soups()
	if err != nil {
		return nil, err
	}
	r, err := rule.Parse(cmp.Or(c.Rule, "B3/S23"))
	return &pattern.Pattern{Cells: pattern.Cells(makeSoup(nil, []byte(c.Root)).Tree()), Rule: r, Name: name}, err
}

// parseSoupName returns the settings in a name, with the soup's whole seed as their root.
func parseSoupName(name string) (Census, error) {
	if m := catagolueName.FindStringSubmatch(name); m != nil && m[2] != "" {
		return Census{Catagolue: true, Symmetry: m[1], Root: m[2], Rule: m[3]}, nil
	}
	m := soupName.FindStringSubmatch(name)
	if m == nil {
		return Census{}, fmt.Errorf("%q is not the name of a soup, such as soup:k_test42 or catagolue:D8_1:k_test42", name)
	}
	c := Census{Root: m[1] + m[2], Symmetry: cmp.Or(m[3], "C1"), Rule: m[7]}
	if m[4] == "" {
		return c, nil
	}
	parseSide := notation.Between[int64](1, MaxSoupArea)
	width, widthErr := parseSide(m[4])
	height, heightErr := parseSide(m[5])
	density, densityErr := notation.Density(cmp.Or(m[6], "0.5"))
	if err := cmp.Or(widthErr, heightErr, densityErr); err != nil {
		return c, fmt.Errorf("a soup's box is written as in C1-32x32-0.4: %w", err)
	}
	return c.WithBox(width, height, density), nil
}
