package assumed

var key drawable.ID
