#pragma once

#include <span>
#include <vector>

#include "detect/survey.hpp"

namespace blobscope {

// Chooses whatever the settings leave to `auto`, from surveys of one kind of signal and from the blobs
// found in it. `unit` is the luma step that matters: 1, or less for deep frames of a narrow range.
class AutoTuner {
public:
    // Level if a single picture's ground is even, else local.
    static Mode modeForPicture(const Survey& luma, double unit);

    // Whether choose() needs observe() at all.
    static bool needsSurvey(const DetectSettings& settings);

    // Takes in the present picture. `settings.mode` is not `auto`, here and below.
    // Its noise counts `doubt` times.
    void observe(const Survey& survey, const DetectSettings& settings, double unit, double doubt);
    // What the present picture shows on this side is no subject.
    void overlook(Polarity side);
    // Adds the present picture and its blobs to what is known of the subjects. Call at a steady rate.
    void remember(std::span<const Blob> blobs);
    // What was remembered stands for the whole source, so a passing event will not overturn it.
    void trustHistory();
    // The signal has grown by this factor, as differences do with the light.
    void rescale(float gain);

    // Whether the present picture has anything above the noise on this side.
    bool sees(Polarity side) const { return (side == Polarity::dark ? now_.dark : now_.bright) > 0; }
    bool seesAnything() const { return sees(Polarity::dark) || sees(Polarity::bright); }
    bool overlooksSide() const { return overlooks_; }
    bool knowsSides() const { return trustedSides_.has_value(); }
    // The signal's usual value in the present picture.
    double ground() const { return ground_; }

    void choose(DetectSettings& settings, Size size) const;

private:
    struct Contrasts {
        float dark = 0;
        float bright = 0;
    };

    static Polarity sidesOf(Contrasts usual, std::optional<Contrasts> rival);
    void sumUpHistory();
    void chooseLevel(DetectSettings& settings) const;
    double levelForBothSides(double floor) const;
    void chooseContrast(DetectSettings& settings) const;
    int chooseMinArea(const DetectSettings& settings, Size size) const;

    double ground_ = 0;
    double noise_ = 0;
    double unit_ = 1;
    Survey::Split split_;
    bool grainy_ = false;  // the ground varies as much within a tile as across the picture
    Contrasts now_;
    bool overlooks_ = false;

    std::vector<Contrasts> contrastHistory_;  // of pictures that held subjects, oldest first
    std::vector<float> groundHistory_;
    std::vector<float> areaHistory_;
    Contrasts usual_;
    Contrasts lately_;  // enough to open a side for a new kind of subject
    std::optional<Polarity> trustedSides_;
    double usualGround_ = 0;
    double usualArea_ = 0;
};

}  // namespace blobscope
