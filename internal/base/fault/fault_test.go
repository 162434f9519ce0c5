package fault

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestAHelpersPanicBecomesItsCallersError(t *testing.T) {
	var none []int
	err := Catch(func() error {
		var helpers Group
		helpers.Go(func() {})
		helpers.Go(func() { none[3]++ })
		helpers.Wait()
		return nil
	})
	if _, isFault := errors.AsType[*Error](err); !isFault || !strings.HasSuffix(err.Error(), "index out of range [3] with length 0 (at fault/fault_test.go:15)") {
		t.Errorf("the error is %v", err)
	}
	if err := Catch(func() error { return io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("an ordinary error became %v", err)
	}
}
