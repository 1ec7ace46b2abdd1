package farm

import (
	"fmt"

	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/pdfout/signing"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// The key stays with the batch. Workers get its certificates and leave room in each PDF, and the batch signs that.

// certificatesOf returns nil if there is no signer.
func certificatesOf(signer *signing.Signer) [][]byte {
	if signer == nil {
		return nil
	}
	return signer.Certificates()
}

// standInFor returns nil if there are no certificates.
func standInFor(certificates [][]byte) (*signing.Signer, error) {
	if len(certificates) == 0 {
		return nil, nil
	}
	return signing.StandIn(certificates)
}

// signed completes the PDF that a worker has made, if the batch signs.
func signed(result batch.Result, signer *signing.Signer) batch.Result {
	if signer == nil || len(result.PDF) == 0 {
		return result
	}
	signature, err := signer.Signature()
	if err == nil {
		err = pdfout.SignLater(result.PDF, signature.Sign)
	}
	if err != nil {
		result.PDF = nil
		result.Errors = batch.Problems(fmt.Errorf("cannot sign: %w", err))
	}
	return result
}
