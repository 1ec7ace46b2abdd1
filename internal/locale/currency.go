package locale

import (
	"fmt"
	"strings"
)

// CurrencyPlaces returns how many decimal places amounts of a currency are written with.
//
// These are the minor units of ISO 4217, in which banks and invoices count. CLDR's differ: it drops the fractions
// that cash no longer has, and would round away the para of a Serbian account.
func CurrencyPlaces(code string) (int, error) {
	switch code {
	case "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF",
		"UGX", "UYI", "VND", "VUV", "XAF", "XOF", "XPF":
		return 0, nil
	case "ADP", "BEF", "BYB", "BYR", "ESP", "GRD", "ITL", "LUF", "MGF", "PTE", "ROL", "TPE", "TRL": // withdrawn
		return 0, nil
	case "BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND":
		return 3, nil
	case "CLF", "UYW":
		return 4, nil
	}
	if len(code) != 3 || strings.Trim(code, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return 0, fmt.Errorf("%.80q is not a currency code; one looks like EUR, USD or JPY", code)
	}
	return 2, nil
}
