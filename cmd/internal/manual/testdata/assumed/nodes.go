package assumed

var (
	roots *x509.CertPool
	token string
)
