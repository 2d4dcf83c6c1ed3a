package assumed

var hero, panel, menu drawable.ID
