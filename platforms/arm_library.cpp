// Drives the real Arm Compute Library.
//   arm_library copy TABLE COPY    loads a table into a CLTuner and saves it again
//   arm_library mlgo FILE...       prints for each file whether it loads
//   arm_library run                runs an operator, and prints how many of its values are wrong
//   arm_library use TABLE          the same, with a CLTuner that has loaded the table
//   arm_library tune TABLE         the same, with a CLTuner that tunes the operator and saves the table
#include <iostream>
#include <string>

#include "arm_compute/runtime/CL/CLGEMMHeuristicsHandle.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/CL/CLTuner.h"
#include "arm_compute/runtime/CL/functions/CLActivationLayer.h"

using namespace arm_compute;

constexpr int WIDTH = 64, HEIGHT = 16;

static float &at(CLTensor &tensor, int index)
{
    return *reinterpret_cast<float *>(tensor.ptr_to_element(Coordinates(index % WIDTH, index / WIDTH)));
}

static int run_operator(CLTuner *tuner)
{
    CLScheduler::get().default_init(tuner);
    CLTensor in, out;
    for (CLTensor *tensor : {&in, &out}) tensor->allocator()->init(TensorInfo(TensorShape(WIDTH, HEIGHT), 1, DataType::F32));
    CLActivationLayer relu;
    relu.configure(&in, &out, ActivationLayerInfo(ActivationLayerInfo::ActivationFunction::RELU));
    for (CLTensor *tensor : {&in, &out}) tensor->allocator()->allocate();
    in.map();
    for (int i = 0; i < WIDTH * HEIGHT; i++) at(in, i) = i % 2 ? i : -i;
    in.unmap();
    relu.run();
    out.map();
    int wrong = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) wrong += at(out, i) != (i % 2 ? i : 0);
    out.unmap();
    CLScheduler::get().sync();
    std::cout << wrong << " wrong values\n";
    return wrong != 0;
}

int main(int count, char **words)
{
    const std::string mode = count > 1 ? words[1] : "";
    if (mode == "run") return run_operator(nullptr);
    if (mode == "mlgo") {
        for (int i = 2; i < count; i++) std::cout << (CLGEMMHeuristicsHandle().reload_from_file(words[i]) ? "loads\n" : "refused\n");
        return 0;
    }
    CLTuner tuner(mode != "use"); // It saves only if it may tune.
    tuner.set_tuner_mode(CLTunerMode::RAPID);
    if (mode == "tune" && count == 3) return run_operator(&tuner) || !tuner.save_to_file(words[2]);
    if (count > 2) tuner.load_from_file(words[2]);
    if (mode == "use" && count == 3) return run_operator(&tuner);
    if (mode == "copy" && count == 4) return !tuner.save_to_file(words[3]);
    return 2;
}
