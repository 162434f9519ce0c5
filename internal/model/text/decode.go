package text

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// Patterns pack by less than 100 to 1 unless they are very regular, and then they
// are small or macrocells. A file that passes both limits was made to exhaust its reader.
const (
	unpackedAllowance = 128 << 20
	unpackedRatio     = 100
)

// CheckUnpacked refuses a size that is out of all proportion to what was stored.
func CheckUnpacked(stored, unpacked uint64) error {
	if unpacked > unpackedAllowance && unpacked/unpackedRatio > stored {
		return fmt.Errorf("it unpacks to more than %d MiB and more than %d times its size; if it is real, unpack it first",
			unpackedAllowance>>20, unpackedRatio)
	}
	return nil
}

type countingReader struct {
	r     io.Reader
	count int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.count += int64(n)
	return n, err
}

type unpacker struct {
	stored   *countingReader
	unpacked countingReader
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.unpacked.Read(p)
	if err == nil {
		return n, CheckUnpacked(uint64(u.stored.count), uint64(u.unpacked.count))
	}
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, damaged(err)
}

func damaged(err error) error { return fmt.Errorf("the gzip data is damaged or cut short: %w", err) }

// decode returns the text that a file holds, in UTF-8 or some 8-bit encoding.
func decode(stored *countingReader) (io.Reader, error) {
	const layers = 2 // a web server may pack a packed file again
	in := bufio.NewReader(stored)
	for range layers {
		if start, _ := in.Peek(2); !bytes.Equal(start, []byte{0x1f, 0x8b}) {
			break
		}
		packed, err := gzip.NewReader(in)
		if err != nil {
			return nil, damaged(err)
		}
		in = bufio.NewReader(&unpacker{stored, countingReader{r: packed}})
	}
	start, err := in.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if unit, order := wideEncoding(start); unit > 1 {
		return &wideReader{in: in, unit: unit, order: order}, nil
	}
	return in, nil
}

// wideEncoding recognises UTF-16 and UTF-32 by a byte-order mark, or by the zeros
// in the first character. The mark itself is dropped later, as an invisible character.
func wideEncoding(start []byte) (unit int, order binary.ByteOrder) {
	opens := func(c uint32) bool { return c == 0xfeff || 0 < c && c < 0x100 }
	orders := []binary.ByteOrder{binary.LittleEndian, binary.BigEndian}
	for _, order := range orders {
		if len(start) == 4 && opens(order.Uint32(start)) {
			return 4, order
		}
	}
	for _, order := range orders {
		if len(start) >= 2 && opens(uint32(order.Uint16(start))) {
			return 2, order
		}
	}
	return 1, nil
}

// A wideReader turns UTF-16 or UTF-32 into UTF-8.
type wideReader struct {
	in      *bufio.Reader
	unit    int
	order   binary.ByteOrder
	pending []byte
}

func (w *wideReader) Read(p []byte) (int, error) {
	for len(w.pending) < len(p) {
		r, err := w.readUnit()
		if err == nil && utf16.IsSurrogate(r) {
			r = w.completePair(r)
		}
		if err != nil && len(w.pending) == 0 {
			return 0, err
		} else if err != nil {
			break
		}
		w.pending = utf8.AppendRune(w.pending, r)
	}
	n := copy(p, w.pending)
	w.pending = append(w.pending[:0], w.pending[n:]...)
	return n, nil
}

func (w *wideReader) readUnit() (rune, error) {
	unit, err := w.in.Peek(w.unit)
	if errors.Is(err, io.EOF) && len(bytes.TrimSpace(unit)) > 0 {
		return 0, errors.New("the text is cut short in the middle of a character")
	} else if err != nil {
		return 0, err
	}
	_, _ = w.in.Discard(w.unit) // they are buffered
	if w.unit == 2 {
		return rune(w.order.Uint16(unit)), nil
	}
	return rune(w.order.Uint32(unit)), nil
}

// completePair takes the second half of a surrogate pair, but never an ordinary character.
func (w *wideReader) completePair(first rune) rune {
	unit, err := w.in.Peek(2)
	if err != nil {
		return utf8.RuneError
	}
	r := utf16.DecodeRune(first, rune(w.order.Uint16(unit)))
	if r != utf8.RuneError {
		_, _ = w.in.Discard(2) // they are buffered
	}
	return r
}

// windows1252 is what the bytes 0x80 to 0x9f mean there. The rest is Latin-1.
var windows1252 = []rune("€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ")

// toUTF8 reads whatever is not UTF-8 as Windows-1252, the commonest older encoding.
func toUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	var decoded []byte
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if size == 1 {
			r = rune(text[0])
		}
		if size == 1 && 0x80 <= r && r < 0xa0 {
			r = windows1252[r-0x80]
		}
		decoded, text = utf8.AppendRune(decoded, r), text[size:]
	}
	return decoded
}
