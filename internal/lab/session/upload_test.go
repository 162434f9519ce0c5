package session

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"image/gif"
	"io"
	"os"
	"strings"
	"testing"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
)

// In the rule Aging, state 1 becomes 2.
const agingTable = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
const agingRule, agingPattern = "@RULE Aging\n@TABLE\n" + agingTable, "x = 1, y = 1, rule = Aging\nA!\n"

type uploader struct {
	*testing.T
	*Session
}

func newUploader(t *testing.T) uploader {
	s := New(lab.Options{}, Experiments{})
	t.Cleanup(s.Close)
	return uploader{t, s}
}

func (u uploader) try(name string, how protocol.Upload, content string) error {
	line, _ := json.Marshal(how)
	return u.Open(u.Context(), name, strings.NewReader(protocol.UploadMark+string(line)+"\n"+content))
}

func (u uploader) upload(name string, how protocol.Upload, content string) {
	u.Helper()
	if err := u.try(name, how, content); err != nil {
		u.Fatal(err)
	}
}

func (u uploader) download(format string) string {
	u.Helper()
	var file strings.Builder
	if err := u.Export(&file, format, false); err != nil {
		u.Fatal(err)
	}
	return file.String()
}

func (u uploader) wantIn(format string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if file := u.download(format); !strings.Contains(file, part) {
			u.Errorf("the %s lacks %q:\n%.2000s", format, part, file)
		}
	}
}

func TestASuppliedRuleGoesWithTheBoard(t *testing.T) {
	for name, content := range map[string]string{"a.rule": agingRule, "the pasted text": "\ufeff# Mine\r\n" + agingRule, "Aging.table": agingTable} {
		u := newUploader(t)
		if u.try("a.rle", protocol.Upload{}, agingPattern) == nil {
			t.Fatal("the pattern opened without its rule")
		}
		u.wantIn(protocol.ReceiptDocument, `"lacksRule":true`)
		u.upload(name, protocol.Upload{}, content)
		u.wantIn(protocol.ReceiptDocument, `"rule":"Aging"`)
		u.wantIn("rle", "rule = Aging:T")
		u.upload("a.rle", protocol.Upload{}, agingPattern)
		for _, format := range []string{"rle", "mc"} {
			other := newUploader(t)
			other.upload("the link", protocol.Upload{}, u.download(format))
			other.wantIn("rle", "rule = Aging\nA!", "1,0,0,0,0,2")
		}
	}
	if err := newUploader(t).try("a.rule", protocol.Upload{}, agingRule+"1,0,9\n"); err == nil || !strings.Contains(err.Error(), "a.rule: line 7") {
		t.Errorf("a bad rule gives %v", err)
	}
}

func TestARuleIsPastedWithItsPatternInEitherOrder(t *testing.T) {
	for _, text := range []string{agingPattern + agingRule, agingRule + "\n" + agingPattern} {
		u := newUploader(t)
		u.upload("the pasted text", protocol.Upload{}, text)
		u.wantIn("rle", "rule = Aging\nA!")
	}
}

func TestABoardThatIsTooLargeToKeepSaysSo(t *testing.T) {
	u := newUploader(t)
	u.upload("empty", protocol.Upload{}, "x = 0, y = 0, rule = B3/S23:T2000,2000\n!")
	_ = u.Do(protocol.Setup{})
	u.SetMemory(8 << 20)
	if err := u.Export(io.Discard, protocol.WorkspaceDocument, false); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got %v", err)
	}
}

func TestAnArchiveOffersAChoiceAndKeepsItsRule(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range [][2]string{{"a.rle", "3o!"}, {"more/b.rle", agingPattern}, {"Aging.rule", agingRule}} {
		w, _ := archive.Create(file[0])
		fmt.Fprint(w, file[1])
	}
	_ = archive.Close()
	u := newUploader(t)
	_ = u.try("all.zip", protocol.Upload{}, packed.String())
	u.wantIn(protocol.ReceiptDocument, `"members":["a.rle","more/b.rle"]`)
	u.upload("all.zip", protocol.Upload{Member: "more/b.rle"}, packed.String())
	u.wantIn("rle", "@RULE Aging")
	u.wantIn(protocol.WorkspaceDocument, `"file":"all.zip/more/b.rle"`)
}

func TestTheGIFIsAnimated(t *testing.T) {
	u := newUploader(t)
	u.upload("blinker", protocol.Upload{}, "3o!")
	film, err := gif.DecodeAll(strings.NewReader(u.download("gif")))
	if err != nil || len(film.Image) != 120 {
		t.Fatalf("%v", err)
	}
	if bytes.Equal(film.Image[0].Pix, film.Image[1].Pix) || !bytes.Equal(film.Image[0].Pix, film.Image[2].Pix) {
		t.Error("the frames do not have the blinker's period")
	}
}

// The file is what browsers hold. It is never edited: a new version gets a new one.
func TestVersion1OfAWorkspaceOpensWhole(t *testing.T) {
	kept, err := os.ReadFile("testdata/workspace-1.json")
	if err != nil {
		t.Fatal(err)
	}
	u := newUploader(t)
	u.upload("", protocol.Upload{As: "workspace"}, string(kept))
	s := u.Frame().Status()
	got := fmt.Sprint(s.Name, s.About, s.File, " ", s.Generation, " ", s.Rule, " ", s.Size, " ", s.Edges, s.Colours, s.Density, s.Speed, s.State)
	if want := "One cell[It ages.]one.rle 3 Aging 12x10 dead[#001122 #ff8800] 0.2 6 2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	u.wantIn(protocol.DetailsDocument, "a doubt")
	u.wantIn("rle", "Pos=2,-1 Gen=3", "\nB!")
	_ = u.Do(protocol.Reset{})
	u.wantIn("rle", "Pos=2,-1\n", "\nA!")
	if err := u.try("", protocol.Upload{As: "workspace"}, `{"version":2}`); err == nil || !strings.Contains(err.Error(), "newer release") {
		t.Errorf("a later version gives %v", err)
	}
}

func TestAWorkspaceHoldsABoardOfAnySizeAnywhere(t *testing.T) {
	for _, file := range []string{"#N R\nb2o$2o$bo!", "bo$2bo$3o!", "x = 1, y = 1, rule = B013/S24:P9,8\no!"} {
		u := newUploader(t)
		u.upload("a.rle", protocol.Upload{}, file)
		_ = u.Do(protocol.GoTo{Generation: "1e30"})
		for u.Frame().Busy {
			<-u.Changed()
		}
		_ = u.Do(protocol.ShowNames{On: !strings.Contains(file, "B0")})
		other := newUploader(t)
		other.upload("", protocol.Upload{As: "workspace"}, u.download(protocol.WorkspaceDocument))
		other.wantIn("mc", u.download("mc"))
		other.wantIn(protocol.WorkspaceDocument, u.download(protocol.WorkspaceDocument))
	}
}
