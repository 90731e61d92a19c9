package sandbox

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"image"
	_ "image/gif" // for the size of uploaded pictures
	_ "image/png"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
)

const (
	maxFileBytes    = 10 << 20
	maxRequestBytes = 25 << 20
)

// File is a file that a member attaches to a command.
type File struct {
	Name string
	Data []byte
}

// upload is a files[n] part, with n as its slot.
type upload struct {
	slot string
	Attachment
}

func (c *call) readBody(w http.ResponseWriter, keepFiles bool) *Error {
	if c.ContentLength == 0 {
		return nil
	}
	body := http.MaxBytesReader(w, c.Body, maxRequestBytes)
	var err error
	switch kind, params, _ := mime.ParseMediaType(c.Header.Get("Content-Type")); kind {
	case "application/json":
		c.log.Body, err = io.ReadAll(body)
	case "multipart/form-data":
		err = c.readParts(multipart.NewReader(body, params["boundary"]), keepFiles)
	default:
		return invalid("", "CONTENT_TYPE_INVALID", `Expected "Content-Type" header to be application/json or multipart/form-data.`)
	}
	if tooLarge := (*http.MaxBytesError)(nil); errors.As(err, &tooLarge) {
		return errRequestTooLarge
	} else if err != nil {
		return errBadJSON
	}
	for _, u := range c.uploads {
		if u.Size > maxFileBytes {
			return errFileTooLarge
		}
	}
	return nil
}

func (c *call) readParts(parts *multipart.Reader, keepFiles bool) error {
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a truncated body
			return nil
		} else if err != nil {
			return err
		}
		switch {
		case part.FormName() == "payload_json":
			c.log.Body, err = io.ReadAll(part)
		case part.FileName() != "":
			u := upload{slot: strings.TrimSuffix(strings.TrimPrefix(part.FormName(), "files["), "]")}
			u.Attachment, err = readFile(part.FileName(), part, keepFiles)
			c.uploads, c.log.Files = append(c.uploads, u), append(c.log.Files, u.Filename)
		}
		if err != nil {
			return err
		}
	}
}

func readFile(name string, r io.Reader, keep bool) (Attachment, error) {
	var data bytes.Buffer
	config, _, _ := image.DecodeConfig(io.TeeReader(r, &data)) // not every file is a picture
	head, rest := data.Len(), io.Discard
	if keep {
		rest = &data
	}
	n, err := io.Copy(rest, r)
	a := Attachment{
		Filename: name, Size: head + int(n), ContentType: http.DetectContentType(data.Bytes()),
		Width: config.Width, Height: config.Height,
	}
	if keep {
		a.Data = data.Bytes()
	}
	return a, err
}

// decode reads the JSON body. Like Discord, it ignores unknown keys.
func (c *call) decode(into any) *Error {
	if len(c.log.Body) == 0 {
		return nil
	}
	return decodeJSON(c.log.Body, into)
}

func decodeJSON(data []byte, into any) *Error {
	err := json.Unmarshal(data, into)
	if wrong := (*json.UnmarshalTypeError)(nil); errors.As(err, &wrong) {
		return invalid(wrong.Field, "MODEL_TYPE_CONVERT", "Value of type "+wrong.Value+" is not allowed here.")
	} else if err != nil {
		return errBadJSON
	}
	return nil
}

// optional tells a field that is absent from one that is null or empty.
type optional[T any] struct {
	sent  bool
	value T
}

func (o *optional[T]) UnmarshalJSON(data []byte) error {
	o.sent = true
	return json.Unmarshal(data, &o.value)
}

// serveFile stands in for the CDN.
func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	var files []Attachment
	if ch := s.ChannelByID(r.PathValue("channel")); ch != nil {
		msg, _ := ch.Message(r.PathValue("message"))
		files = msg.Attachments
	}
	files = append(files[:len(files):len(files)], read(s, func() []Attachment {
		return cmp.Or(s.interactions.byID[r.PathValue("message")], &Interaction{}).files
	})...)
	for _, a := range files {
		if a.ID != r.PathValue("file") {
			continue
		}
		w.Header().Set("Content-Type", a.ContentType)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "private, max-age=3600")
		if a.Width == 0 {
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": a.Filename}))
		}
		_, _ = w.Write(a.Data)
		return
	}
	http.NotFound(w, r)
}
