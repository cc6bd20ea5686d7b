// AbstractMachine's device registers. Register AM_X carries a struct AM_X_T;
// io_read and io_write of klib-macros.h pair the two. This platform has the
// UART and the timer. The rest is declared so that programs which probe for
// other devices compile, and find them absent.

#ifndef RISCVI_AMDEV_H
#define RISCVI_AMDEV_H

#include "am.h"

// One row a register: its name, its number and the fields of its struct.
// clang-format off
#define RISCVI_AM_REGISTERS(X)                                                 \
  X(UART_CONFIG,   1, bool present)                                            \
  X(UART_TX,       2, char data)                                               \
  X(UART_RX,       3, char data) /* (char)-1 when no byte is waiting */        \
  X(TIMER_CONFIG,  4, bool present; bool has_rtc)                              \
  X(TIMER_RTC,     5, int year, month, day; int hour, minute, second)          \
  X(TIMER_UPTIME,  6, uint64_t us)                                             \
  X(INPUT_CONFIG,  7, bool present)                                            \
  X(INPUT_KEYBRD,  8, bool keydown; int keycode)                               \
  X(GPU_CONFIG,    9, bool present, has_accel; int width, height; int vmemsz)  \
  X(GPU_STATUS,   10, bool ready)                                              \
  X(GPU_FBDRAW,   11, int x, y; void *pixels; int w, h; bool sync)             \
  X(GPU_MEMCPY,   12, uint32_t dest; void *src; int size)                      \
  X(GPU_RENDER,   13, uint32_t root)                                           \
  X(AUDIO_CONFIG, 14, bool present; int bufsize)                               \
  X(AUDIO_CTRL,   15, int freq; int channels; int samples)                     \
  X(AUDIO_STATUS, 16, int count)                                               \
  X(AUDIO_PLAY,   17, Area buf)                                                \
  X(DISK_CONFIG,  18, bool present; int blksz, blkcnt)                         \
  X(DISK_STATUS,  19, bool ready)                                              \
  X(DISK_BLKIO,   20, bool write; void *buf; int blkno, blkcnt)                \
  X(NET_CONFIG,   21, bool present)                                            \
  X(NET_STATUS,   22, int rx_len, tx_len)                                      \
  X(NET_TX,       23, Area buf)                                                \
  X(NET_RX,       24, Area buf)

// The keyboard, row by row; a key's code is its place in this list, from 1.
#define AM_KEYS(_)                                                             \
  _(ESCAPE) _(F1) _(F2) _(F3) _(F4) _(F5) _(F6)                                \
    _(F7) _(F8) _(F9) _(F10) _(F11) _(F12)                                     \
  _(GRAVE) _(1) _(2) _(3) _(4) _(5) _(6) _(7) _(8) _(9) _(0)                   \
    _(MINUS) _(EQUALS) _(BACKSPACE)                                            \
  _(TAB) _(Q) _(W) _(E) _(R) _(T) _(Y) _(U) _(I) _(O) _(P)                     \
    _(LEFTBRACKET) _(RIGHTBRACKET) _(BACKSLASH)                                \
  _(CAPSLOCK) _(A) _(S) _(D) _(F) _(G) _(H) _(J) _(K) _(L)                     \
    _(SEMICOLON) _(APOSTROPHE) _(RETURN)                                       \
  _(LSHIFT) _(Z) _(X) _(C) _(V) _(B) _(N) _(M)                                 \
    _(COMMA) _(PERIOD) _(SLASH) _(RSHIFT)                                      \
  _(LCTRL) _(APPLICATION) _(LALT) _(SPACE) _(RALT) _(RCTRL)                    \
  _(UP) _(DOWN) _(LEFT) _(RIGHT)                                               \
  _(INSERT) _(DELETE) _(HOME) _(END) _(PAGEUP) _(PAGEDOWN)
// clang-format on

#define RISCVI_AM_DECLARE_REGISTER(name, number, ...)                          \
  typedef struct {                                                             \
    __VA_ARGS__;                                                               \
  } AM_##name##_T;                                                             \
  enum { AM_##name = (number) };
RISCVI_AM_REGISTERS(RISCVI_AM_DECLARE_REGISTER)

#define AM_KEY_NAMES(key) AM_KEY_##key,
enum { AM_KEY_NONE, AM_KEYS(AM_KEY_NAMES) };

// The scene that AM_GPU_RENDER draws: a tree of canvases in video memory.
typedef uint32_t gpuptr_t;
#define AM_GPU_NULL 0xffffffff
#define AM_GPU_TEXTURE 1
#define AM_GPU_SUBTREE 2

struct __attribute__((packed)) gpu_texturedesc {
  uint16_t w, h;
  gpuptr_t pixels;
};

struct __attribute__((packed)) gpu_canvas {
  uint16_t type;           ///< AM_GPU_TEXTURE or AM_GPU_SUBTREE
  uint16_t w, h;           ///< Its own size.
  uint16_t x1, y1, w1, h1; ///< Its place in the parent.
  gpuptr_t sibling;
  union {
    gpuptr_t child;
    struct gpu_texturedesc texture;
  };
};

#endif
