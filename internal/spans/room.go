package spans

// Room returns how many records Store.Allocate takes for a count.
func Room(count int) int {
	_, room := class(count)
	return room
}
