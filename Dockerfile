# An image of `kitty serve`. docs/server.md says how to run it.
FROM golang:1.26 AS build
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /kitty ./cmd/kitty

# kitty carries its own fonts, and needs nothing of a system.
FROM scratch
COPY --from=build /kitty /kitty
COPY LICENSE THIRD_PARTY.md /
USER 65534:65534
EXPOSE 8080
ENTRYPOINT ["/kitty"]
CMD ["serve", "--listen", ":8080", "--log", "json", "/layouts"]
