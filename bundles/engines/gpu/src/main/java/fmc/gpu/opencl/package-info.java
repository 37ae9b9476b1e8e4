/** Finds OpenCL devices and runs kernels on them. Only this package calls the binding, LWJGL, and it knows nothing of codes. */
@NullMarked
package fmc.gpu.opencl;

import org.jspecify.annotations.NullMarked;
