package bmfont

import (
	"bytes"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/bitmap"
)

const binaryMagic = "BMF"

// readBinary reads version 3 of BMFont's binary form, the only one that it has written since 2008.
func (f *file) readBinary(data []byte) {
	const infoBlock, commonBlock, pagesBlock, charsBlock, kerningBlock = 1, 2, 3, 4, 5
	in := f.Cursor(data)
	in.Bytes(int64(len(binaryMagic)))
	version := in.Byte()
	if version != 3 {
		in.Fail("this is version %d of binary BMFont; export it again, as version 3 or as text", version)
	}
	values := 0 // counted as the text form's are, which takes no memory
	for blocks := *in; blocks.Len() > 0; {
		kind := blocks.Byte()
		block := blocks.Bytes(blocks.Dword())
		values += 1 + len(block)/2
		if kind == pagesBlock {
			values += bytes.Count(block, []byte{0})
		}
		f.Admit(values, blocks.Offset())
	}
	for in.Len() > 0 {
		kind := in.Byte()
		block := in.Part("a block", in.Dword())
		switch kind {
		case infoBlock:
			f.readInfoBlock(&block)
		case commonBlock:
			f.readCommonBlock(&block)
		case pagesBlock:
			at := block.Offset()
			for name := range bytes.FieldsFuncSeq(block.Rest(), func(r rune) bool { return r == 0 }) {
				f.addPage(at, len(f.pages), string(name))
			}
		case charsBlock:
			f.readCharsBlock(&block)
		case kerningBlock:
			for block.Len() > 0 {
				f.Kernings = append(f.Kernings, bitmap.Kerning{First: rune(block.Int(4)), Second: rune(block.Int(4)), Amount: float32(block.Short())})
			}
		}
	}
	f.checkMetrics(0)
}

func (f *file) readInfoBlock(in *doc.Cursor) {
	f.Size = float32(in.Short())
	in.Bytes(11) // style, character set, stretch, smoothing, padding and spacing
	f.channels.outlined = in.Byte() > 0
	face, _, _ := bytes.Cut(in.Rest(), []byte{0})
	f.Face = strings.ToValidUTF8(string(face), "\uFFFD")
}

func (f *file) readCommonBlock(in *doc.Cursor) {
	const packedBit = 0x81 // the specification numbers the bits from the top, and tools differ
	f.LineHeight = float32(in.Word())
	f.Base = float32(in.Word())
	f.pageSize.X = in.Word()
	f.pageSize.Y = in.Word()
	in.Word() // the number of pages
	f.channels.packed = in.Byte()&packedBit != 0
	f.channels.alpha = content(in.Byte())
	f.channels.red = content(in.Byte())
	f.channels.green = content(in.Byte())
	f.channels.blue = content(in.Byte())
}

func (f *file) readCharsBlock(in *doc.Cursor) {
	word := func() float32 { return float32(in.Word()) }
	short := func() float32 { return float32(in.Short()) }
	for in.Len() > 0 {
		c := char{offset: in.Offset(), hasPage: true}
		g := bitmap.Glyph{
			Rune:    rune(in.Int(4)),
			Rect:    geom.R(word(), word(), word(), word()),
			Offset:  mgl32.Vec2{short(), short()},
			Advance: short(),
			Page:    int(in.Byte()),
		}
		c.channel = channel(in.Byte())
		f.addGlyph(g, c)
	}
}
