package pattern

func (r *reader) readRLE() error {
	hasHeader, err := r.readHeader()
	if err != nil {
		return err
	}
	d := runDecoder{reader: r, alphabet: manyStates}
	// A rule that is not known yet may be defined after the cells.
	if chosen, err := r.chosenRule(); err == nil && chosen.States() == 2 {
		d.alphabet = twoStates
	}
	lines := int64(0)
	for r.in.Scan() {
		line := r.in.Line()
		if !startsWithRun(line.Text) {
			if line = line.Trimmed(); r.endsBody(line) {
				break
			}
			if len(line.Text) == 0 {
				continue
			}
			if line.Text[0] != '!' && isRemark(line) {
				if err := r.readRemark(line); err != nil {
					return err
				}
				continue
			}
		}
		end, err := d.decode(line)
		if err != nil {
			return err
		}
		if end >= 0 {
			r.in.PutBack(line.From(end))
			return r.readTrailer(true)
		}
		lines++
		d.line.Indent, d.line.Text = line.Indent+len(line.Text), nil // it was all ASCII, and the scanner will reuse it
	}
	if err := d.finishUnmarked(lines, hasHeader); err != nil {
		return err
	}
	return r.readTrailer(false)
}

// finishUnmarked ends cells that have no "!", and looks for signs that they were
// cut short or were never RLE.
func (d *runDecoder) finishUnmarked(lines int64, hasHeader bool) error {
	end := placeOf(d.line, 0)
	if lines == 0 {
		end = place{d.in.Line().Number, 1}
	}
	declaredRows := int64(0)
	if d.size != nil && d.size[0] > 0 {
		declaredRows = d.size[1]
	}
	rows, begun := d.y+1, d.y
	if d.x > 0 || d.filled > 0 || d.counting || d.prefix != 0 {
		begun = rows
	}
	switch {
	case lines == 0 && (declaredRows > 0 || d.size == nil):
		return end.errorf("%w: the header has no cells after it", errNoCells)
	case lines > 1 && rows == 1, !hasHeader && lines > rows:
		return end.errorf("these lines could be rows of a picture or one stream of RLE; draw with . and O, or end rows with $ and the pattern with !")
	case !hasHeader && rows == 1:
		return end.errorf("%w: RLE without a header must end with \"!\"", errNoCells)
	case begun < declaredRows:
		d.warn(end, "the cells stop in row %d of %d, with no \"!\": the file may be cut short", begun, declaredRows)
	case declaredRows == 0 && lines > 0:
		d.warn(end, "the cells end without \"!\": the file may be cut short")
	}
	return d.finish(0)
}
