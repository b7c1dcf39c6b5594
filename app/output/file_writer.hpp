#pragma once

#include "output/extra_columns.hpp"
#include "output/frame_writer.hpp"
#include "output/output_file.hpp"

namespace blobscope {

// A format that adds each frame to the end of one file.
class FileWriter : public FrameWriter {
public:
    explicit FileWriter(const OutputTarget& target)
        : FrameWriter(target), file(claim()), extras(*target.run.settings) {}

    void write(const Frame& /*picture*/, const ResultPtr& result) final {
        extras.follow(*result);
        append(*result);
        file.endFrame();
    }

    void flush() override { file.flush(); }
    void finish() override { file.close(); }
    FileProgress progress() const override { return {file.name(), file.size()}; }

protected:
    virtual void append(const FrameResult& result) = 0;

    OutputFile file;
    ExtraColumns extras;
};

}  // namespace blobscope
