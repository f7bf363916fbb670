// cudnn.h declares all of cuDNN.
#include "cudnn.h"
