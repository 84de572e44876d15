package gpulayout

// Constant is a number that the batch shader needs, as an unsigned integer.
type Constant struct {
	Name  string
	Value uint32
}

// Constants returns the numbers of the layout under the names that the shader knows them by.
func Constants() []Constant {
	return []Constant{
		{"WARREN_CORNER_BITS", CornerBits},

		{"WARREN_INDEX_MASK", uint32(IndexMask)},
		{"WARREN_IS_VERTEX", uint32(IsVertex)},
		{"WARREN_ROUNDED", uint32(Rounded)},
		{"WARREN_ADDITIVE", uint32(Additive)},
		{"WARREN_FLASHING", uint32(Flashing)},
		{"WARREN_PLAYING", uint32(Playing)},
		{"WARREN_DEFORMED", uint32(Deformed)},
		{"WARREN_HAS_ORIGIN", uint32(HasOrigin)},
		{"WARREN_WHOLE", uint32(Whole)},
		{"WARREN_ORIGIN_EXPONENT", originExponent},
		{"WARREN_TIE_PARTS", tieParts},
		{"WARREN_FLASH_BITS", flashBits},
		{"WARREN_FLASH_MASK", flashMask},

		{"WARREN_LAYER_MASK", uint32(LayerMask)},
		{"WARREN_NORMAL_MAPPED", uint32(NormalMapped)},
		{"WARREN_GLOW_MAPPED", uint32(GlowMapped)},
		{"WARREN_UNLIT", uint32(Unlit)},
		{"WARREN_SWAP_UV", uint32(SwapUV)},
		{"WARREN_FLIP_U", uint32(FlipU)},
		{"WARREN_FLIP_V", uint32(FlipV)},
		{"WARREN_STRAIGHT_ALPHA", uint32(StraightAlpha)},
		{"WARREN_REPEAT", uint32(Repeat)},
		{"WARREN_UNCLAMPED", uint32(Unclamped)},
		{"WARREN_NEAREST", uint32(Nearest)},
		{"WARREN_MIPMAPPED", uint32(Mipmapped)},
		{"WARREN_RANGE_SHIFT", rangeShift},
		{"WARREN_RANGE_STEPS", rangeSteps},

		{"WARREN_WRITES_ALPHA", uint32(WritesAlpha)},
		{"WARREN_BOTTOM_UP", uint32(BottomUp)},
		{"WARREN_EXTRAS_AT", extrasAt / 4}, // in the table's vectors
		{"WARREN_WORLD_AT", worldAt / 4},
		{"WARREN_CLOCK_AT", clockAt / 4},
		{"WARREN_LIGHT_AT", lightAt / 4},
		{"WARREN_DATA_AT", dataAt / 4},
		{"WARREN_FULL_LIGHT", FullLight},
	}
}
