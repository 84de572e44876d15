package gpu

import "github.com/warren2d/warren/adaptor"

// A browser always clears new memory, so garbage would show nothing that a player can meet.
func (*Adaptor) spoilBuffer(adaptor.Buffer, adaptor.BufferDesc)    {}
func (*Adaptor) spoilTexture(adaptor.Texture, adaptor.TextureDesc) {}
