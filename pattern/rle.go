package pattern

// fitsRLE takes any cells that no other format claims, since RLE needs no header.
func fitsRLE(s *survey) bool { return s.firstCells >= 0 }

func readRLE(d *draft) {
	hasHeader := readHeader(d)
	r := runDecoder{draft: d, alphabet: manyStates}
	// A rule that is not known yet may be defined after the cells.
	if chosen, err := d.chosenRule(); err == nil && chosen.States() == 2 {
		r.alphabet = twoStates
	}
	var cellLines int64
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
		cellLines++
		r.line.Indent += len(line.Text) // the end of the line, which was all ASCII
		r.line.Text = nil               // the scanner will reuse it
	}
	finishUnmarked(&r, hasHeader, cellLines)
}

// finishUnmarked ends so many lines of cells that have no "!", and looks for signs
// that they were cut short or were never RLE.
func finishUnmarked(r *runDecoder, hasHeader bool, cellLines int64) {
	end := placeOf(r.line, 0)
	if cellLines == 0 {
		end = place{r.in.Line().Number, 1}
	}
	rows, begunRows := r.y+1, r.y
	if r.x > 0 || r.filled > 0 || r.counting || r.prefix != 0 {
		begunRows = rows
	}
	switch {
	case cellLines == 0 && (r.size.hasArea() || !r.size.at.isSet()):
		r.fail(end, noPattern+"the header has no cells after it")
	case cellLines > 1 && rows == 1, !hasHeader && cellLines > rows:
		r.fail(end, "these lines could be rows of a picture or one stream of RLE; draw with . and O, or end rows with $ and the pattern with !")
	case !hasHeader && rows == 1:
		r.fail(end, noPattern+"RLE without a header must end with \"!\"")
	case r.size.hasArea() && begunRows < r.size.height:
		r.warn(end, "the cells stop in row %d of %d, with no \"!\": the file may be cut short", begunRows, r.size.height)
	case !r.size.hasArea() && cellLines > 0:
		r.warn(end, "the cells end without \"!\": the file may be cut short")
	}
	r.endRuns(0)
}
