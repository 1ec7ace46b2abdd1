# Renders with two templates from several threads.
require "fiddle/import"
require "json"

module Kitty
  extend Fiddle::Importer
  dlload ARGV[0]
  extern "uintptr_t kitty_open(const char*, const char*, void*)"
  extern "void* kitty_render(uintptr_t, const void*, size_t, const char*)"
  extern "void kitty_free(void*)"
  extern "void kitty_close(uintptr_t)"
  Result = struct ["void* pdf", "size_t size", "size_t pages", "char* error", "char* warnings"]
  Message = struct ["char* text"]

  class Template
    def initialize(layout = nil, **options)
      error = Message.malloc(Fiddle::RUBY_FREE)
      @handle = Kitty.kitty_open(layout, options.to_json, error)
      raise error.text.to_s if @handle.zero?
    ensure
      Kitty.kitty_free(error.text)
    end

    def render(document, **options)
      result = Result.new(Kitty.kitty_render(@handle, document, document.bytesize, options.to_json))
      raise result.error.to_s unless result.error.null?
      result.pdf[0, result["size"]]
    ensure
      Kitty.kitty_free(result)
    end

    def close = Kitty.kitty_close(@handle)
  end
end

def fails_with(text)
  yield
  abort "no error with #{text}"
rescue RuntimeError => error
  raise unless error.message.include?(text)
end

notes, documents = Kitty::Template.new(ARGV[1]), Kitty::Template.new(pdf: "a-2b")
jobs = {
  note: -> { notes.render("<note>Ishmael</note>", set: { greeting: "Friend" }) },
  document: -> { documents.render("<document><p>Call me Ishmael.</p></document>") },
}
jobs.transform_values { |job| Array.new(3) { Thread.new { Array.new(5) { job.call } } } }.each do |name, threads|
  pdfs = threads.flat_map(&:value).uniq
  abort "the threads disagree" unless pdfs.one?
  File.binwrite(File.join(ARGV[2], "#{name}.pdf"), pdfs.first)
end
fails_with("missing.klt") { Kitty::Template.new("missing.klt") }
fails_with("document.xml:1:") { notes.render("<note>") }
Process.wait(fork { fails_with("forked") { jobs[:note].call } })
abort "the child failed" unless $?.success?
[notes, documents].each(&:close)
