#include "detect/blob_finder.hpp"

#include "detect/device_scene.hpp"

namespace blobscope {
namespace {

void joinIntoRuns(std::span<const PointVertex> points, std::vector<Run>& runs) {
    for (const PointVertex& point : points) {
        if (!runs.empty() && runs.back().y == point.y && runs.back().x + runs.back().length == point.x) {
            ++runs.back().length;
        } else {
            runs.push_back({point.x, point.y, 1, point.blob});
        }
    }
}

}  // namespace

BlobFinder::BlobFinder(const Device& device, const cl::CommandQueue& queue)
    : device_(device), queue_(queue), labeller_(device, queue), blobs_(device, queue), runs_(device, queue) {}

template <typename Write>
void BlobFinder::collect(ResultBytes& list, const Write& write) {
    while (!list.complete()) {
        write();
        list.enqueueFetch();
        queue_.finish();
    }
}

void BlobFinder::find(const DeviceFrame& picture, const BitMask* mask, const DetectSettings& settings,
                      const DetectNeeds& needs, Detection& out) {
    const bool pointsAreRuns = settings.pointSet == PointSet::fill && settings.maxPoints == 0;
    const bool wantsRuns = needs.runs || (needs.points && pointsAreRuns);
    const bool wantsVertices = needs.points && !pointsAreRuns;
    out.scene.reset();

    MaskSource source = makeMaskSource(picture, mask, settings);
    if (settings.fillHoles) source = labeller_.fillHoles(source, settings.connectivity);
    labeller_.label(source, settings);

    PointCloud cloud;
    const auto writeBlobs = [&] { labeller_.listBlobs(blobs_); };
    const auto writeRuns = [&] { labeller_.listRuns(runs_); };
    const auto writeVertices = [&] { compaction().scatter.toHost(queue_, cloud, compaction().list); };
    writeBlobs();
    if (wantsRuns || wantsVertices || needs.scene) cloud.labels = labeller_.nameRuns();
    if (wantsVertices || needs.scene) cloud = markPoints(source, cloud.labels, settings);
    if (wantsRuns) writeRuns();
    if (wantsVertices) writeVertices();

    blobs_.enqueueFetch(lastBlobCount_ + lastBlobCount_ / 8 + 32);
    if (wantsRuns) runs_.enqueueFetch();
    if (wantsVertices) compaction().list.enqueueFetch();
    queue_.finish();

    collect(blobs_, writeBlobs);
    lastBlobCount_ = blobs_.items().size();
    out.blobs.clear();
    out.blobs.reserve(lastBlobCount_);
    for (const BlobSums& sums : blobs_.items()) out.blobs.push_back(toBlob(sums, picture.layout.deep));

    out.runs.clear();
    out.points.clear();
    if (wantsRuns) {
        collect(runs_, writeRuns);
        const std::span<const Run> runs = runs_.items();
        if (needs.runs) out.runs.assign(runs.begin(), runs.end());
        if (needs.points && pointsAreRuns) out.points.assign(runs.begin(), runs.end());
    }
    if (wantsVertices) {
        collect(compaction().list, writeVertices);
        joinIntoRuns(compaction().list.items(), out.points);
    }
    if (needs.scene) out.scene = std::make_shared<DeviceScene>(DeviceScene{picture, std::move(cloud)});
}

BlobFinder::Compaction& BlobFinder::compaction() {
    return compaction_ ? *compaction_ : compaction_.emplace(device_, queue_);
}

PointCloud BlobFinder::markPoints(const MaskSource& source, std::shared_ptr<const LabelMap> labels,
                                  const DetectSettings& settings) {
    const bool everyPixel =
        settings.pointSet == PointSet::fill && settings.minArea.value_or(0) <= 1 && settings.maxArea == 0;
    PointMarker& marker = compaction().marker;
    auto mask = everyPixel ? marker.markAll(source) : marker.markKept(*labels, settings.pointSet);
    return {std::move(mask), std::move(labels), settings.maxPoints};
}

}  // namespace blobscope
