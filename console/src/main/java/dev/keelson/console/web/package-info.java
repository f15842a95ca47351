/** What the pages and the APIs share: who is calling, how often they may, and how they are told no. */
package dev.keelson.console.web;
