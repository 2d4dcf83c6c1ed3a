package assumed

var (
	showTitle func(*drawable.System)
	enterRoom func(*drawable.System) interface{ Leave() }
)
