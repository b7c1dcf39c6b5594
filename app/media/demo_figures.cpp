#include "media/demo_figures.hpp"

#include <array>
#include <cmath>

namespace blobscope {
namespace {

// Drawn around (0, 0), with the head towards -y.
using Figure = std::vector<Stroke>;

Vec2 towards(double angle, double length) {
    return Vec2{std::sin(angle), -std::cos(angle)} * length;
}

void addBothSides(Figure& figure, const Stroke& right) {
    figure.push_back(right);
    figure.push_back(
        {{-right.from.x, right.from.y}, {-right.to.x, right.to.y}, right.fromRadius, right.toRadius});
}

Figure handFigure(double seconds) {
    Figure figure{{{-12, -2}, {-6, 30}, 23, 23}, {{14, 0}, {7, 30}, 22, 22}, {{0, 40}, {0, 70}, 22, 20}};
    const double spread = 1 + 0.25 * std::sin(2.2 * seconds);
    struct Finger {
        Vec2 root;
        double angle, length, radius;
    };
    for (const Finger& finger : std::array<Finger, 5>{{{{-18, 32}, -0.92, 58, 13},
                                                       {{-24, -10}, -0.27, 64, 10},
                                                       {{-7, -16}, -0.04, 70, 10},
                                                       {{11, -14}, 0.2, 64, 9.5},
                                                       {{26, -3}, 0.5, 50, 9}}}) {
        figure.push_back(
            {finger.root, finger.root + towards(finger.angle * spread, finger.length), finger.radius, 7});
    }
    return figure;
}

Figure birdFigure(double seconds) {
    Figure figure{{{0, -14}, {0, 26}, 13, 7}, {{0, -33}, {0, -20}, 9, 10}, {{0, -38}, {0, -49}, 5, 2}};
    addBothSides(figure, {{2, 24}, {15, 64}, 7, 2.5});
    const double beat = std::sin(3.4 * seconds);
    const Vec2 wrist{36 + 3 * beat, -22 - 4 * beat};
    const Vec2 tip = wrist + towards(2.15 - 0.25 * beat, 60);
    addBothSides(figure, {{6, -8}, wrist, 14, 12});
    addBothSides(figure, {wrist, tip, 12, 2.5});
    addBothSides(figure, {{8, -1}, (wrist + tip) * 0.5, 11, 6});
    return figure;
}

Figure butterflyFigure(double seconds) {
    Figure figure{{{0, -20}, {0, 28}, 6, 4}};
    const double open = 0.88 + 0.12 * std::sin(7 * seconds);
    addBothSides(figure, {{5, -3}, {34 * open, -20}, 7, 19});
    addBothSides(figure, {{30 * open, -22}, {50 * open, -35}, 16, 9});
    addBothSides(figure, {{5, 6}, {25 * open, 26}, 6, 15});
    addBothSides(figure, {{26 * open, 30}, {33 * open, 50}, 7, 3});
    return figure;
}

Figure fishFigure(double seconds) {
    const double sway = std::sin(5 * seconds);
    const Vec2 waist{4 * sway, 14};
    const Vec2 tail = waist + towards(3.14 - 0.3 * sway, 26);
    Figure figure{{{0, -48}, {0, -24}, 8, 20}, {{0, -22}, waist, 20, 12}, {waist, tail, 12, 5}};
    addBothSides(figure, {{12, -20}, {32, 3}, 9, 2.5});
    for (const double fork : {-0.65, 0.65})
        figure.push_back({tail, tail + towards(3.14 - 0.6 * sway + fork, 30), 7, 3});
    return figure;
}

Figure dancerFigure(double seconds) {
    Figure figure{{{0, -66}, {0, -63}, 12, 12}, {{0, -54}, {0, -40}, 5, 7}, {{0, -32}, {0, 4}, 15, 13}};
    for (const double side : {-1.0, 1.0}) {
        const double swing = std::sin(2.6 * seconds + side);
        const Vec2 shoulder{side * 11, -38};
        const Vec2 elbow = shoulder + towards(side * (1.5 + 0.5 * swing), 28);
        const Vec2 hip{side * 6, 8};
        const Vec2 knee = hip + towards(side * (2.7 + 0.2 * swing), 36);
        figure.insert(figure.end(), {{shoulder, elbow, 7, 5.5},
                                     {elbow, elbow + towards(side * (0.9 + 0.6 * swing), 27), 5.5, 4.5},
                                     {hip, knee, 9.5, 7},
                                     {knee, knee + towards(side * (3.0 + 0.1 * swing), 36), 7, 5}});
    }
    return figure;
}

// It circles on an ellipse, as the rates of the others never quite match its own.
struct Puppet {
    Figure (*figure)(double seconds);
    Vec2 centre;
    Vec2 reach;
    double rate;  // radians a second
    double phase;
    bool headFirst;  // or else upright
};

constexpr std::array<Puppet, 5> puppets{{
    {handFigure, {250, 290}, {150, 135}, 0.61, 2.6, false},
    {birdFigure, {520, 215}, {330, 120}, 0.47, 4.3, true},
    {butterflyFigure, {740, 240}, {140, 160}, -0.73, 0.1, true},
    {fishFigure, {640, 385}, {230, 85}, 0.56, 0.5, true},
    {dancerFigure, {450, 390}, {330, 50}, -0.37, 1.6, false},
}};

}  // namespace

std::vector<Stroke> demoStrokes(double seconds) {
    std::vector<Stroke> strokes;
    for (const Puppet& puppet : puppets) {
        const double turn = puppet.phase + puppet.rate * seconds;
        const Vec2 place =
            puppet.centre + Vec2{puppet.reach.x * std::cos(turn), puppet.reach.y * std::sin(turn)};
        const Vec2 velocity =
            Vec2{-puppet.reach.x * std::sin(turn), puppet.reach.y * std::cos(turn)} * puppet.rate;
        const Vec2 up = towards(puppet.headFirst ? std::atan2(velocity.x, -velocity.y) : velocity.x / 500, 1);
        const auto onWall = [&](Vec2 point) { return place + Vec2{-up.y, up.x} * point.x - up * point.y; };
        for (const Stroke& stroke : puppet.figure(seconds)) {
            strokes.push_back({onWall(stroke.from), onWall(stroke.to), stroke.fromRadius, stroke.toRadius});
        }
    }
    return strokes;
}

}  // namespace blobscope
