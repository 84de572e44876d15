package main

// item is something for the bag. Its id is the name of its icon, and of its object in the map.
type item struct {
	id, name, about string
	light           uint32  // its colour in the lantern, or 0 if it gives none
	reach           float32 // of that light
	found           func(*game)
}

var items = map[string]*item{}

// init fills the table, as a function in it leads back to it.
func init() {
	for _, it := range []*item{
		{id: "candle", name: "Candle", about: "Beeswax. It smells of home.", light: 0xffb060, reach: 100},
		{id: "letter", name: "Letter", about: "\"Wrap up warm, and mind the pond. Love, Gran.\""},
		{id: "carrot", name: "Carrot", about: "Said to help one see in the dark."},
		{id: "acorn", name: "Acorn", about: "An oak, for those who can wait."},
		{id: "fireflies", name: "Fireflies", about: "They came along of their own accord.", light: 0xb0f070, reach: 110},
		{id: "feather", name: "Feather", about: "The owl will want this back."},
		{id: "clover", name: "Clover", about: "Four leaves! It would be a shame to eat it."},
		{id: "shell", name: "Shell", about: "The sea was here once, and still is inside."},
		{id: "moonstone", name: "Moonstone", about: "Its light shows hidden ways.", light: 0x80d8ff, reach: 120, found: (*game).findMoonstone},
		{id: "ember", name: "Sun Ember", about: "A crumb of yesterday's sun.", light: 0xff8848, reach: 140, found: (*game).findEmber},
	} {
		items[it.id] = it
	}
}
