#pragma once

#include <optional>

#include "detect/detection_mode.hpp"

namespace blobscope {

// What one threshold for the whole picture goes by: the noise of a signal, and how far subjects usually
// stand out in it.
class ContrastTuner {
public:
    // Whether the settings leave anything to a survey.
    static bool isNeeded(const DetectSettings& settings);

    // Takes in the present picture, whose signal is `ground` where there is no subject.
    void observe(const Survey& survey, double ground, const DetectSettings& settings, double unit);
    // Adds the present picture to the history.
    void remember();

    double noise() const { return noise_; }
    // Of the present picture; 0 if nothing passes the noise on that side.
    double contrast(Polarity side) const { return sideOf(side).now; }
    bool seesSubjects() const { return dark_.now > 0 || bright_.now > 0; }
    double usualGround() const { return usualGround_; }
    Polarity strongerSide() const { return dark_.usual >= bright_.usual ? Polarity::dark : Polarity::bright; }

    // For a signal about 0: resolves an `auto` polarity and threshold.
    void choose(DetectSettings& settings) const;
    // Fills in all but the mask.
    Evidence evidence(const DetectSettings& inForce) const;

private:
    struct Side {
        float now = 0;
        float usual = 0;
    };
    // Of pictures that held subjects. It says nothing of a signal that is made otherwise.
    struct History {
        DetectSettings recipe;
        std::vector<float> dark, bright, ground;
    };

    const Side& sideOf(Polarity side) const { return side == Polarity::dark ? dark_ : bright_; }

    History history_;
    DetectSettings settings_;
    double ground_ = 0;
    double usualGround_ = 0;
    double noise_ = 0;
    Side dark_;
    Side bright_;
};

// Where a signal about 0 is cut.
CutLimits limitsAboutZero(const DetectSettings& inForce);

// The further subjects stand above the noise, the fewer pixels it takes to be sure of one.
double doubtOf(double noise, double contrast, const DetectSettings& settings);

}  // namespace blobscope
