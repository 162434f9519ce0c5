package pattern

// fitsRLE takes any cells that no other format claims, since RLE needs no header.
func fitsRLE(*survey) bool { return true }

type rleReader struct {
	runDecoder
	header    header
	hasHeader bool
	cellLines int64 // how many lines of cells have been read
}

func readRLE(d *draft) {
	r := rleReader{runDecoder: runDecoder{draft: d, alphabet: manyStates}}
	r.readHeader()
	r.applyHeader()
	// A rule that is not known yet may be defined after the cells.
	if chosen, err := d.chosenRule(); err == nil && chosen.States() == 2 {
		r.alphabet = twoStates
	}
	for d.scan() {
		line := d.in.Line()
		if !startsWithRun(line.Text) { // nearly every line of a large file is spared these tests
			line = line.Trimmed()
			if endsBody(line) {
				d.in.PutBack(line)
				break
			}
			if !hasText(line) {
				continue
			}
			if line.Text[0] != '!' && isRemark(line) {
				d.readRemark(line)
				continue
			}
		}
		if end := r.decode(line); end >= 0 {
			d.in.PutBack(line.From(end))
			d.endMarked = true
			return
		}
		r.cellLines++
		r.line.Indent += len(line.Text) // the end of the line, which was all ASCII
		r.line.Text = nil               // the scanner will reuse it
	}
	r.finishUnmarked()
}

// finishUnmarked ends cells that have no "!", and looks for signs that they were
// cut short or were never RLE.
func (r *rleReader) finishUnmarked() {
	end := placeOf(r.line, 0)
	if r.cellLines == 0 {
		end = place{r.in.Line().Number, 1}
	}
	rows, begunRows := r.y+1, r.y
	if r.x > 0 || r.filled > 0 || r.counting || r.prefix != 0 {
		begunRows = rows
	}
	switch {
	case r.cellLines == 0 && (r.size.hasArea() || !r.size.at.isSet()):
		r.fail(end, noPattern+"the header has no cells after it")
	case r.cellLines > 1 && rows == 1, !r.hasHeader && r.cellLines > rows:
		r.fail(end, "these lines could be rows of a picture or one stream of RLE; draw with . and O, or end rows with $ and the pattern with !")
	case !r.hasHeader && rows == 1:
		r.fail(end, noPattern+"RLE without a header must end with \"!\"")
	case r.size.hasArea() && begunRows < r.size.height:
		r.warn(end, "the cells stop in row %d of %d, with no \"!\": the file may be cut short", begunRows, r.size.height)
	case !r.size.hasArea() && r.cellLines > 0:
		r.warn(end, "the cells end without \"!\": the file may be cut short")
	}
	r.endRuns(0)
}
