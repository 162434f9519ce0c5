package census_test

import (
	"strings"
	"testing"

	"lifelab.example/life/census"
)

func TestACensusMustComeFromNew(t *testing.T) {
	for _, c := range []*census.Census{nil, {}} {
		_, runErr := c.Run(t.Context(), 1, census.Limits{})
		for _, err := range []error{runErr, c.Probe(t.Context(), census.Limits{})} {
			if err == nil || !strings.Contains(err.Error(), "census.New") {
				t.Errorf("got %v", err)
			}
		}
	}
}

func TestAnErrorNamesTheSetting(t *testing.T) {
	if _, err := census.New(census.Settings{Symmetry: "8x32"}); err == nil || !strings.Contains(err.Error(), "the setting Catagolue") {
		t.Errorf("got %v", err)
	}
}
