#include <spdlog/spdlog.h>

#include "output/file_writer.hpp"
#include "output/number_text.hpp"

namespace blobscope {
namespace {

char* putPixels(char* out, Vec2 place) {
    return putDecimal<2>(putText(putDecimal<2>(out, place.x, "null"), ","), place.y, "null");
}

class OutlinesJsonLines final : public FileWriter {
public:
    using FileWriter::FileWriter;

private:
    void append(const FrameResult& result) override {
        char* out = putInteger(putText(file.space(), R"({"frame":)"), result.frame);
        file.advance(putSeconds(putText(out, R"(,"time":)"), result.time));
        file.write(R"(,"blobs":)");
        appendList(result.outlines, [&](const Outline& outline) { appendBlob(outline); });
        file.write("}\n");
    }

    void appendBlob(const Outline& outline) {
        file.advance(putText(putInteger(putText(file.space(), R"({"id":)"), outline.id), ","));
        appendShapes(outline, putPixels);
        for (const Space space : extras.spaces()) {
            file.advance(putText(putText(putText(file.space(), R"(,")"), nameOf(space)), R"(":{)"));
            appendShapes(outline, [&](char* out, Vec2 pixels) {
                const Vec2 place = extras.position(space, pixels);
                return putCalibrated(putText(putCalibrated(out, place.x, "null"), ","), place.y, "null");
            });
            file.write("}");
        }
        file.write("}");
    }

    template <typename PutPlace>
    void appendShapes(const Outline& outline, const PutPlace& putPlace) {
        const auto appendPlaces = [&](const Polygon& places) {
            appendList(places, [&](Vec2 place) {
                file.advance(putText(putPlace(putText(file.space(), "["), place), "]"));
            });
        };
        file.write(R"("outline":)");
        appendPlaces(outline.outer);
        file.write(R"(,"holes":)");
        appendList(outline.holes, appendPlaces);
        file.write(R"(,"hull":)");
        appendPlaces(outline.hull);
        file.write(R"(,"tips":)");
        appendPlaces(outline.tips);
    }

    template <typename Item, typename AppendItem>
    void appendList(const std::vector<Item>& items, const AppendItem& appendItem) {
        file.write("[");
        for (const Item& item : items) {
            if (&item != items.data()) file.write(",");
            appendItem(item);
        }
        file.write("]");
    }
};

// One picture: that of the first frame with outlines.
class OutlinesSvg final : public FileWriter {
public:
    using FileWriter::FileWriter;

    void finish() override {
        if (!drawnFrame_) draw(emptyFrame_);
        if (drawnFrame_ && frames_ > 1) {
            spdlog::info("{} shows frame {}, the first with outlines; export --first-frame picks another",
                         file.name(), *drawnFrame_);
        }
        file.close();
    }

private:
    void append(const FrameResult& result) override {
        if (frames_++ == 0) emptyFrame_ = {.frame = result.frame, .time = result.time, .size = result.size};
        if (drawnFrame_ || result.outlines.empty()) return;
        draw(result);
        drawnFrame_ = result.frame;
    }

    void draw(const FrameResult& result) {
        file.write(fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="-0.5 -0.5 {0} {1}" )"
            "fill-rule=\"evenodd\">\n<title>Frame {2} at {3:.6f} s</title>\n",
            result.size.width, result.size.height, result.frame, toSeconds(result.time)));
        for (const Outline& outline : result.outlines) {
            file.write(fmt::format(R"(<path data-id="{}" d=")", outline.id));
            drawRing(outline.outer);
            for (const Polygon& hole : outline.holes) drawRing(hole);
            file.write("\"/>\n");
        }
        file.write("</svg>\n");
    }

    void drawRing(const Polygon& ring) {
        for (const Vec2& corner : ring) {
            file.advance(putPixels(putText(file.space(), &corner == ring.data() ? "M" : "L"), corner));
        }
        if (!ring.empty()) file.write("Z");
    }

    std::int64_t frames_ = 0;
    std::optional<std::int64_t> drawnFrame_;
    FrameResult emptyFrame_;
};

}  // namespace

std::unique_ptr<FrameWriter> openOutlinesJsonLines(const OutputTarget& target) {
    return std::make_unique<OutlinesJsonLines>(target);
}

std::unique_ptr<FrameWriter> openOutlinesSvg(const OutputTarget& target) {
    return std::make_unique<OutlinesSvg>(target);
}

}  // namespace blobscope
