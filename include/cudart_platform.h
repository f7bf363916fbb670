/* What the platform offers. The CPU runtime has no EGL, so isEglSupported is
 * not defined. */
#ifndef __CUDART_PLATFORM_H__
#define __CUDART_PLATFORM_H__

#pragma GCC system_header

#endif
