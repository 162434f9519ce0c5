package text

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// Patterns pack by less than 100 to 1 unless they are very regular, and then they
// are small or macrocells. A file that passes both limits was made to exhaust its reader.
const (
	unpackedAllowance = 128 << 20
	unpackedRatio     = 100
)

// CheckUnpacked returns an error if an unpacked size is out of all proportion to the stored size.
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
	ended bool // a terminal reports the end only once, and a Peek may have taken that
}

func (c *countingReader) Read(p []byte) (int, error) {
	if c.ended {
		return 0, io.EOF
	}
	n, err := c.r.Read(p)
	c.count += int64(n)
	c.ended = errors.Is(err, io.EOF)
	return n, err
}

// An unpacker reads from gzip, and fails once the output is out of proportion to the input.
type unpacker struct {
	stored   *countingReader
	unpacked countingReader
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.unpacked.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		return n, gzipError(err)
	}
	return n, cmp.Or(err, CheckUnpacked(uint64(u.stored.count), uint64(u.unpacked.count)))
}

func gzipError(err error) error { return fmt.Errorf("the gzip data is damaged or cut short: %w", err) }

// unpack returns a file's content, without any gzip. After an error that is empty.
func unpack(stored *countingReader) (*bufio.Reader, error) {
	const layers = 2 // a web server may pack a packed file again
	in := bufio.NewReader(stored)
	for range layers {
		if start, _ := in.Peek(2); !bytes.Equal(start, []byte{0x1f, 0x8b}) {
			break
		}
		packed, err := gzip.NewReader(in)
		if err != nil {
			return bufio.NewReader(&bytes.Reader{}), gzipError(err)
		}
		in = bufio.NewReader(&unpacker{stored, countingReader{r: packed}})
	}
	if _, err := in.Peek(4); !errors.Is(err, io.EOF) {
		return in, err
	}
	return in, nil
}

// decodeWide turns UTF-16 and UTF-32 into UTF-8, and leaves any other content as it is.
// It knows them by a first character that is a byte-order mark or in Latin-1. The mark
// itself is dropped later, as an invisible character.
func decodeWide(content *bufio.Reader) io.Reader {
	start, _ := content.Peek(min(4, content.Buffered()))
	for _, wide := range []wideDecoder{
		{utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM).NewDecoder(), 4}, {utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM).NewDecoder(), 4},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder(), 2}, {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder(), 2},
	} {
		first, _, _ := transform.Bytes(wide.Transformer, start[:min(wide.unit, len(start))])
		if c, _ := utf8.DecodeRune(first); c == 0xfeff || 0 < c && c < 0x100 {
			return transform.NewReader(content, wide)
		}
	}
	return content
}

// A wideDecoder decodes code units of so many bytes. Where the text ends in part of a unit, that
// is an error, unless it is white space, such as a line end that an 8-bit tool has added.
type wideDecoder struct {
	transform.Transformer
	unit int
}

func (w wideDecoder) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	whole := len(src) - len(src)%w.unit
	nDst, nSrc, err = w.Transformer.Transform(dst, src[:whole], atEOF)
	switch {
	case err != nil || whole == len(src):
		return nDst, nSrc, err
	case !atEOF:
		return nDst, nSrc, transform.ErrShortSrc
	case len(bytes.TrimSpace(src[whole:])) > 0:
		return nDst, nSrc, errors.New("the text is cut short in the middle of a character")
	}
	return nDst, len(src), nil
}

// toUTF8 reads whatever is not UTF-8 as Windows-1252, the commonest older encoding.
func toUTF8(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	var decoded []byte
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		decoded = utf8.AppendRune(decoded, r)
		text = text[size:]
	}
	return decoded
}

// Decode returns up to limit bytes of a file as UTF-8, with its line ends and control characters as they are.
func Decode(r io.Reader, limit int64) (string, error) {
	content, err := unpack(&countingReader{r: r})
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	raw, err := io.ReadAll(io.LimitReader(decodeWide(content), limit))
	return string(toUTF8(raw)), err
}
